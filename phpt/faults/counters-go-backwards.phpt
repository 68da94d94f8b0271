--TEST--
Counters that go backwards become the new baseline
--FILE--
<?php
require __DIR__ . '/../support/app.inc';

$host = Host::container(limit: 4096, usage: 500)->oomKills(5);
$calculator = calculatorAt($host, 30);
$ticks = fn(int $busy, int $idle, int $iowait = 0) => $host->edit('proc/stat', '~^cpu .*~', "cpu  {$busy} 0 0 {$idle} {$iowait} 0 0 0");
$now = fn() => pick(refresh($calculator, 3), 'current_cpu_percent', 'oom_backoff_ceiling');

$ticks(100, 100, 50)->oomKills(0);
check('the last usage stands, and no hold starts', $now(), [30.0, null]);
$ticks(200, 1010, 40)->oomKills(1);
check('both count on from there, though iowait fell', $now(), [10.0, 3]);

$host->quota(1)->set('cpu.stat', "usage_usec 900000000\nthrottled_usec 900000000");
$now();
$host->set('cpu.stat', "usage_usec 5\nthrottled_usec 5");
check("a cgroup's counters too", $now()[0], 10.0);
?>
--EXPECT--
ok
