--TEST--
The breakdowns are typed views of the details
--FILE--
<?php
namespace Cbox\LaravelQueueAutoscale\Scaling\DTOs;

require __DIR__ . '/../support/app.inc';

(new \Host(total: 16384, used: 16000))->cgroup(limit: 2048, usage: 512);
$result = calculator()->calculateMaxWorkers(0, cost());

check('CPU', (array) $result->cpuBreakdown(), [
    'maxCpuPercent' => 85.0, 'currentCpuPercent' => 50.0, 'availableCpuPercent' => 35.0, 'totalCores' => 8.0,
    'reserveCores' => 0.2, 'usableCores' => 7.8, 'workerCpuCoreEstimate' => 0.2, 'estimateSource' => 'config',
]);
check('memory', (array) $result->memoryBreakdown(), [
    'maxMemoryPercent' => 85.0, 'currentMemoryPercent' => 25.0, 'availableMemoryPercent' => 18.75, 'totalMemoryMb' => 2048.0,
    'workerMemoryMb' => 128.0, 'estimateSource' => 'config', 'usedMemoryMb' => 512.0, 'headroomMb' => 384.0,
    'scope' => MemoryScopeKind::Cgroup, 'cappedBy' => MemoryScopeKind::Host, 'settlingWorkers' => 0,
    'oomBackoffCeiling' => null, 'oomBackoffUntil' => null,
]);

$odd = MemoryBreakdown::fromDetails([
    'total_memory_mb' => '1000', 'current_memory_percent' => 33.333, 'used_memory_mb' => 'lots',
    'memory_scope' => 'moon', 'oom_backoff_ceiling' => '4', 'oom_backoff_until' => 5,
]);
check('numeric strings are cast, and the rest dropped', pick((array) $odd, 'totalMemoryMb', 'usedMemoryMb', 'scope', 'oomBackoffCeiling', 'oomBackoffUntil'), [1000.0, 0.0, null, 4, null]);
check('used and free come from the percentage', [$odd->usedMb(), $odd->freeMb()], [333.3, 666.7]);
check('free is never negative', (new MemoryBreakdown(currentMemoryPercent: 120, totalMemoryMb: 10))->freeMb(), 0.0);
?>
--EXPECT--
ok
