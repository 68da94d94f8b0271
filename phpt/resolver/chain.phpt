--TEST--
Each dimension is measured, else declared, else the default
--FILE--
<?php
require __DIR__ . '/../support/app.inc';

new Host();
$resolver = resolver();
$both = fn(string $connection, string $queue) => [cpuOf($e = $resolver->resolve($connection, $queue)), memoryOf($e)];
check('the defaults', $both('redis', 'mail'), [[0.2, 'default', null], [128.0, 'default', null]]);

App::limits(worker_cpu_core_estimate: 0.3, worker_memory_mb_estimate: 200.9);
App::resources('mail', memory_mb: 512);
check('settings are read at each call', $both('redis', 'mail'), [[0.3, 'default', null], [512.0, 'config', null]]);

$resolver->setMeasuredCpu('redis', 'mail', 0.7, 11);
check('measured CPU beside declared memory', $both('redis', 'mail'), [[0.7, 'measured', 11], [512.0, 'config', null]]);
$resolver->setMeasuredMemory('redis', 'mail', 90, 12);
check('memory leaves CPU alone', $both('redis', 'mail'), [[0.7, 'measured', 11], [90.0, 'measured', 12]]);
$resolver->setMeasured('redis', 'mail', 0.4, 70, 3, 4);
check('both are replaced', $both('redis', 'mail'), [[0.4, 'measured', 3], [70.0, 'measured', 4]]);

check('another connection shares the declaration only', $both('sqs', 'mail'), [[0.3, 'default', null], [512.0, 'config', null]]);
check('another queue shares nothing', $both('redis', 'sms'), [[0.3, 'default', null], [200.0, 'default', null]]);
check('nor does another resolver', memoryOf(resolver()->resolve('redis', 'mail')), [512.0, 'config', null]);

$resolver->observeWorkerPeakMemory(['redis:mail' => [900.0]]);
$resolver->reset();
check('reset forgets measurements and peaks', $both('redis', 'mail'), [[0.3, 'default', null], [512.0, 'config', null]]);
?>
--EXPECT--
ok
