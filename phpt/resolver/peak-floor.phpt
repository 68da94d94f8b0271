--TEST--
Given peaks only ever raise the estimate of their own workload, until they are replaced
--FILE--
<?php
require __DIR__ . '/../support/app.inc';

new Host();
$resolver = resolver();
$memory = fn(string $queue) => memoryOf($resolver->resolve('redis', $queue));
App::resources('declared', memory_mb: 100);
$resolver->observeWorkerPeakMemory([
    'redis:higher' => [200.0],
    'redis:equal' => [128.0],
    'redis:lower' => [50.0],
    'redis:declared' => [300.0, 310.0],
    'redis:none' => [],
    'sqs:elsewhere' => [999.0],
    'redis:nine' => range(201.0, 209.0),
    'redis:ten' => range(201.0, 210.0),
]);

check('a higher peak', $memory('higher'), [200.0, 'measured', 1]);
check('over a declaration too', $memory('declared'), [300.0, 'measured', 2]);
check('nine samples give the median', $memory('nine'), [205.0, 'measured', 9]);
check('ten give the 90th percentile', $memory('ten'), [209.0, 'measured', 10]);
foreach (['equal', 'lower', 'none', 'elsewhere'] as $queue) {
    check("{$queue} changes nothing", $memory($queue), [128.0, 'default', null]);
}
check('CPU has no floor', cpuOf($resolver->resolve('redis', 'higher')), [0.2, 'default', null]);

$resolver->observeWorkerPeakMemory([]);
check('the next cycle replaces them', $memory('higher'), [128.0, 'default', null]);
?>
--EXPECT--
ok
