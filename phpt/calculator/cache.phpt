--TEST--
A reading serves for four seconds or until it is invalidated, and settings are never cached
--FILE--
<?php
require __DIR__ . '/../support/app.inc';

$host = Host::container(limit: 2000, usage: 100);
$calculator = calculator();
$used = fn() => calculate($calculator)['used_memory_mb'];
$used();

$calculator->invalidateCache();
$host->cgroup(2000, 200);
$before = hrtime(true);
check('invalidating brings a new reading', $used(), 200.0);

$host->cgroup(2000, 300);
App::$clock += 3600;
App::limits(max_memory_percent: 50, memory_limit_mb: 1000);
$calculator->trackSettlingWorkersWith(fn() => []);
check('settings apply at once', pick(calculate($calculator), 'max_memory_percent', 'total_memory_mb'), [50, 1000.0]);
check('another calculator has its own reading', refresh()['used_memory_mb'], 300.0);

check('the reading expires', eventually(fn() => $used() === 300.0));
check("but not early, whatever the application's clock says", hrtime(true) - $before >= 4e9);
?>
--EXPECT--
ok
