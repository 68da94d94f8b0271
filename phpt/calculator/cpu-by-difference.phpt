--TEST--
CPU usage is the difference between two readings
--FILE--
<?php
require __DIR__ . '/../support/app.inc';

$host = new Host(cores: 4);
$calculator = calculator();
$percent = fn() => refresh($calculator)['current_cpu_percent'];
check('the first reading assumes half', $percent(), 50.0);
$host->spend(12.5);
check('the second is measured', $percent(), 12.5);
check('counters that stand still keep the last figure', $percent(), 12.5);

$root = Root::of('steal-iowait-guest');
$calculator = calculator();
$percent = fn() => refresh($calculator)['current_cpu_percent'];
$root->edit('proc/stat', '~^cpu .*~', 'cpu  0 0 0 0 0 0 0 0 0 0');
$percent();
$root->put(Root::fixtures()['steal-iowait-guest']['files']);
check('steal is busy, iowait is not, and guests count once', $percent(), 60.0);

Root::of('sparse-gvisor-no-cgroups');
check('counters that are always 0 are not an idle host', [refresh($calculator = calculator()), refresh($calculator)][1]['current_cpu_percent'], 50.0);
?>
--EXPECT--
ok
