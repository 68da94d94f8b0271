--TEST--
Settings are understood as people type them
--FILE--
<?php
require __DIR__ . '/../support/app.inc';

new Host();
$cases = [
    ['memory_limit_mb', 'total_memory_mb', 4096.0, [4096, '4096', ' 4096 ', "4096\r\n", '4096.0', '4Gi', '4096Mi', '4G', '4g', '4 GiB', '4GB', '4096 MB', '4194304Ki', '"4Gi"', "4\u{a0}GiB"]],
    ['memory_limit_mb', 'total_memory_mb', 1536.0, ['1.5Gi', '1.5 G']],
    ['max_memory_percent', 'max_memory_percent', 70, [70, 70.9, '70', '70%', ' 70 % ']],
    ['max_cpu_percent', 'max_cpu_percent', 100, ['100%']],
    ['reserve_cpu_cores', 'reserve_cores', 0.5, [0.5, '0.5', '.5', '500m', ' 500 m']],
    ['reserve_cpu_cores', 'reserve_cores', -1.0, ['-1']],
    ['worker_cpu_core_estimate', 'worker_cpu_core_estimate', 0.25, ['0.25', '250m']],
    ['worker_memory_mb_estimate', 'worker_memory_mb', 1024.0, ['1024', '1Gi']],
];
foreach ($cases as [$key, $detail, $meant, $spellings]) {
    foreach ($spellings as $typed) {
        App::limits(...[$key => $typed]);
        check("{$key} of " . json_encode($typed), refresh(null, 0, resolver()->resolve('redis', 'q'))[$detail], $meant);
    }
}

App::resources('video', cpu_cores: '1500m', memory_mb: '2048');
$estimate = resolver()->resolve('redis', 'video');
check("a queue's resources", [cpuOf($estimate), memoryOf($estimate)], [[1.5, 'config', null], [2048.0, 'config', null]]);

foreach (['', '  ', null] as $empty) {
    App::limits(memory_limit_mb: $empty, max_cpu_percent: $empty);
    check(json_encode($empty) . ' is unset', pick(refresh(), 'memory_scope', 'max_cpu_percent'), ['host', 85]);
}
check('none of that is warned of', App::warnings(), []);
?>
--EXPECT--
ok
