--TEST--
The host's estimate is the default, floored over all workers together
--FILE--
<?php
require __DIR__ . '/../support/app.inc';

new Host();
$resolver = resolver();
$resolver->setMeasured('redis', 'a', 2, 900, 5, 5);
App::resources('a', memory_mb: 700);
check('measurements and declarations play no part', memoryOf($resolver->hostEstimate()), [128.0, 'default', null]);

$resolver->observeWorkerPeakMemory(['redis:a' => [400.0], 'redis:b' => [150.0, 160.0]]);
check('the peaks are pooled', memoryOf($resolver->hostEstimate()), [160.0, 'measured', 3]);

$resolver->observeWorkerPeakMemory([]);
App::limits(worker_cpu_core_estimate: 0.001, worker_memory_mb_estimate: 2);
check('memory has its minimum', memoryOf($resolver->hostEstimate()), [16.0, 'default', null]);
check('CPU has none', cpuOf($resolver->hostEstimate()), [0.001, 'default', null]);
?>
--EXPECT--
ok
