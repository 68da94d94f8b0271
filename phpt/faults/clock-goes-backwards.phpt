--TEST--
A wall clock that goes backwards neither ends a hold nor stops the readings
--FILE--
<?php
require __DIR__ . '/../support/app.inc';

$host = Host::container(limit: 4096, usage: 500);
refresh($calculator = calculator());
$host->oomKills(1);
refresh($calculator, 3);

App::$clock = -86_400;
$host->cgroup(limit: 4096, usage: 600)->spend(25);
check('the cache still expires', eventually(fn() => calculate($calculator, 3)['used_memory_mb'] === 600.0));
check('usage is measured, and the hold stands', pick(calculate($calculator, 3), 'current_cpu_percent', 'final'), [25.0, 3]);

App::$clock = 300;
check('until its deadline', calculate($calculator, 3)['oom_backoff_ceiling'], null);
?>
--EXPECT--
ok
