--TEST--
A manager that is moved takes the new cgroup's limits, and does not mix the counters of the two
--FILE--
<?php
require __DIR__ . '/../support/app.inc';

$host = new Host();
foreach (['old' => [1024, 1, 0], 'new' => [2048, 3, 9]] as $name => [$mb, $cores, $history]) {
    $host->set("{$name}/memory.max", $mb << 20)->set("{$name}/memory.current", 100 << 20)->set("{$name}/memory.events", "oom_kill {$history}")
        ->set("{$name}/cpu.max", "{$cores}00000 100000")->set("{$name}/cpu.stat", "usage_usec {$history}000000000");
}
$calculator = calculator();
$in = function (string $name) use ($host, $calculator) {
    $host->put(['proc/self/cgroup' => "0::/{$name}\n"]);

    return refresh($calculator, 2);
};

check('before', pick($in('old'), 'total_memory_mb', 'total_cores'), [1024.0, 1.0]);
$result = $in('new');
check('after', pick($result, 'total_memory_mb', 'total_cores'), [2048.0, 3.0]);
check('its past CPU time is not usage', $result['current_cpu_percent'], 50.0);
check('its past kills are not new', $result['oom_backoff_ceiling'], null);

$host->set('new/memory.events', 'oom_kill 10');
check('but the next one is', $in('new')['oom_backoff_ceiling'], 2);
?>
--EXPECT--
ok
