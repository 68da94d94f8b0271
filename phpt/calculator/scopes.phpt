--TEST--
The most specific scope is primary, and the others cap it
--FILE--
<?php
require __DIR__ . '/../support/app.inc';

$scope = fn() => pick(refresh(), 'memory_scope', 'total_memory_mb', 'used_memory_mb', 'headroom_mb', 'memory_capped_by');
$host = new Host(total: 10_000, used: 3000);
check('the host alone', $scope(), ['host', 10_000.0, 3000.0, 5500.0, null]);

App::limits(memory_limit_mb: 4000);
check("a configured limit with no cgroup takes the host's usage", $scope(), ['configured', 4000.0, 3000.0, 400.0, null]);
$host->cgroup(limit: null, usage: 700, inactive: 700);
check('a working set of 0 is a reading', $scope(), ['configured', 4000.0, 0.0, 3400.0, null]);
$host->cgroup(limit: 1000, usage: 700, inactive: null);
check('without memory.stat, usage is raw', $scope(), ['configured', 4000.0, 700.0, 300.0, 'cgroup']);
$host->memory(total: 10_000, used: 9700);
check('the host wins a tie for the cap', $scope(), ['configured', 4000.0, 700.0, 300.0, 'host']);

App::limits();
$host->cgroup(limit: 1000, usage: 1200);
check('over the limit there is no room', $scope(), ['cgroup', 1000.0, 1200.0, 0.0, null]);
check('and no worker is taken away', refresh(workers: 9)['by_memory'], 9);
?>
--EXPECT--
ok
