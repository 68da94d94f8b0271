--TEST--
The minimums come last, and change neither the source nor the count
--FILE--
<?php
require __DIR__ . '/../support/app.inc';

new Host();
$resolver = resolver();
$both = fn(string $queue) => [cpuOf($e = $resolver->resolve('redis', $queue)), memoryOf($e)];
$resolver->setMeasured('redis', 'zero', 0, -5, 1, 2);
App::resources('tiny', cpu_cores: 0.001, memory_mb: 1);
App::limits(worker_cpu_core_estimate: 0, worker_memory_mb_estimate: 0);

check('measured', $both('zero'), [[0.01, 'measured', 1], [16.0, 'measured', 2]]);
check('declared', $both('tiny'), [[0.01, 'config', null], [16.0, 'config', null]]);
check('default', $both('other'), [[0.01, 'default', null], [16.0, 'default', null]]);

$resolver->observeWorkerPeakMemory(['redis:tiny' => [8.0]]);
check('a peak is compared with the value before its minimum', $both('tiny')[1], [16.0, 'measured', 1]);
?>
--EXPECT--
ok
