--TEST--
Anything else gives the default, and one warning that names the key and the value
--FILE--
<?php
require __DIR__ . '/../support/app.inc';

new Host();
$cases = [
    ['max_memory_percent', 'max_memory_percent', 85, ['0.85' => 0.85, '850' => 850, '-5' => -5, 'lots' => 'lots', 'NaN' => NAN, '70Gi' => '70Gi', 'true' => true, 'array' => [70]]],
    ['max_cpu_percent', 'max_cpu_percent', 85, ['0.85' => '0.85', '850%' => '850%']],
    ['memory_limit_mb', 'memory_scope', 'host', ['lots' => 'lots', 'inf' => INF, '4,096' => '4,096', '1,5G' => '1,5G', '4294967296' => 4294967296, '70%' => '70%', '4 Gi B' => '4 Gi B', '4Gi' => "4Gi\xff"]],
    ['worker_memory_mb_estimate', 'worker_memory_mb', 128.0, ['NaN' => 'NaN', 'object' => new stdClass()]],
    ['worker_cpu_core_estimate', 'worker_cpu_core_estimate', 0.2, ['500Mi' => '500Mi', '0,5' => '0,5']],
    ['reserve_cpu_cores', 'reserve_cores', 0.2, ['some' => 'some']],
];
foreach ($cases as [$key, $detail, $default, $values]) {
    foreach ($values as $shown => $typed) {
        App::limits(...[$key => $typed]);
        $results = array_map(fn() => refresh(null, 0, resolver()->resolve('redis', 'q'))[$detail], range(1, 3));
        check("{$key} of {$shown}", $results, [$default, $default, $default]);
        check("the warning for {$key} of {$shown}", array_map(fn($line) => mentions($line, $key, (string) $shown), App::warnings()), [true]);
    }
}

App::limits();
App::resources('video', cpu_cores: 2, memory_mb: "lots\nforged line");
resolver()->resolve('redis', 'video');
$estimate = resolver()->resolve('sqs', 'video');
check('one bad resource leaves the other', [cpuOf($estimate)[0], memoryOf($estimate)[0]], [2.0, 128.0]);
check('and is warned of on one line', array_map(fn($line) => mentions($line, 'queues.video.resources.memory_mb', 'lots') && !str_contains($line, "\n"), App::warnings()), [true]);
?>
--EXPECT--
ok
