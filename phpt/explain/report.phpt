--TEST--
explain() gives each figure with its source
--FILE--
<?php
require __DIR__ . '/../support/app.inc';

App::limits(memory_limit_mb: 3000);
App::resources('video', memory_mb: 500);
$host = (new Host(total: 16384, used: 8192))->cgroup(limit: 4096, usage: 1000)->quota(6)->oomKills(2)
    ->worker(201, 'mail', 200)->worker(202, 'mail', 200);
$report = QueueAutoscale\explain('redis', 'video');
$columns = fn(array $rows, string ...$keys) => array_map(fn($row) => pick($row, ...$keys), $rows);

check('the scopes', $columns($report['memory']['scopes'], 'scope', 'limit_mb', 'used_mb', 'source', 'primary'), [
    ['host', 16384.0, 8192.0, "{$host->path}/proc/meminfo", false],
    ['cgroup', 4096.0, 1000.0, "{$host->path}/sys/fs/cgroup/memory.max", false],
    ['configured', 3000.0, 1000.0, 'queue-autoscale.limits.memory_limit_mb', true],
]);
check('used, reserved and free make up the limit', pick($report['memory'], 'used_mb', 'reserved_mb', 'free_mb'), [1000.0, 450.0, 1550.0]);
check('the cores, with no usage invented', pick($report['cpu'], 'cores', 'source', 'usage_percent'), [6.0, "{$host->path}/sys/fs/cgroup/cpu.max", null]);
check('the kills', $report['oom_kills'], 2);
check('the workers', $columns($report['workers'], 'workload', 'count', 'resident_mb'), [['redis:mail', 2, 400.0]]);
check('the estimates', $columns($report['estimates'], 'workload', 'memory_mb', 'memory_source'), [['*', 200.0, 'measured'], ['redis:mail', 200.0, 'measured'], ['redis:video', 500.0, 'config']]);
check('the ceiling', pick($report['ceiling'], 'workload', 'workers', 'bound_by'), ['redis:video', 2 + 3, 'memory']);
check('the one thing to change', $columns($report['findings'], 'code', 'urgent'), [['workers_without_extension', false]]);
check('it survives JSON', json_decode(json_encode($report, JSON_PRESERVE_ZERO_FRACTION), true), $report);
?>
--EXPECT--
ok
