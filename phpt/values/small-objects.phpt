--TEST--
Estimates, scopes and peaks have the constructors and factories of 4.4
--FILE--
<?php
namespace Cbox\LaravelQueueAutoscale\Scaling\DTOs;

require __DIR__ . '/../support/app.inc';

\App::limits(worker_cpu_core_estimate: 0.001, worker_memory_mb_estimate: 2);
$both = fn(ResourceEstimate $estimate) => [...cpuOf($estimate), ...memoryOf($estimate)];
check('the default has no minimum', $both(ResourceEstimate::globalDefault()), [0.001, 'default', null, 2.0, 'default', null]);
check('declared', $both(ResourceEstimate::fromConfig(cpuCoresPerWorker: 1, memoryMbPerWorker: 2)), [1.0, 'config', null, 2.0, 'config', null]);
check('measured', $both(ResourceEstimate::measured(1, 2, cpuSampleCount: 3, memorySampleCount: 4)), [1.0, 'measured', 3, 2.0, 'measured', 4]);

$scope = new MemoryScope(kind: MemoryScopeKind::Host, limitMb: 100, usedMb: 130);
check('free memory may be negative', $scope->freeMb(), -30.0);
check('headroom', (array) new MemoryHeadroom(scope: $scope, headroomMb: 1), ['scope' => $scope, 'headroomMb' => 1.0, 'cappedBy' => null]);
check('a settling worker', (array) new SettlingWorker(), ['pid' => null, 'residentMb' => null]);
check('no peak', (array) new WorkerPeakMemory(), ['mb' => 0.0, 'workers' => 0]);
foreach ([1 => 1, 2 => 1, 9 => 5, 10 => 9, 11 => 10, 100 => 90] as $count => $rank) {
    check("of {$count} peaks", (array) WorkerPeakMemory::fromPeaks(range((float) $count, 1.0)), ['mb' => (float) $rank, 'workers' => $count]);
}

foreach (['CapacityCalculationResult', 'CpuBreakdown', 'MemoryBreakdown', 'MemoryHeadroom', 'MemoryScope', 'ResourceEstimate', 'SettlingWorker', 'WorkerPeakMemory'] as $name) {
    $class = new \ReflectionClass(__NAMESPACE__ . "\\{$name}");
    check("{$name} is readonly and not final", [$class->isReadOnly(), $class->isFinal()], [true, false]);
}
?>
--EXPECT--
ok
