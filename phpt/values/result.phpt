--TEST--
A result describes itself
--FILE--
<?php
namespace Cbox\LaravelQueueAutoscale\Scaling\DTOs;

require __DIR__ . '/../support/app.inc';

$of = fn(LimitingFactor $factor, array ...$details) => new CapacityCalculationResult(
    ...['maxWorkersByCpu' => 1, 'maxWorkersByMemory' => 2, 'maxWorkersByConfig' => 3, 'finalMaxWorkers' => 4, 'limitingFactor' => $factor, ...$details],
);
foreach (['cpu' => [true, false, false], 'memory' => [false, true, false], 'config' => [false, false, true], 'balanced' => [false, false, false]] as $factor => $flags) {
    $result = $of(LimitingFactor::from($factor));
    check("limited by {$factor}", [$result->isCpuLimited(), $result->isMemoryLimited(), $result->isConfigLimited()], $flags);
}

$result = $of(LimitingFactor::Cpu, details: ['cpu_explanation' => 'why', 'memory_explanation' => 7, 'memory_details' => 'no array']);
check('the summary', $result->getSummary(), 'CPU: 1 workers, Memory: 2 workers, Config: 3 workers → Final: 4 workers (limited by: cpu)');
check('the formatted details', $result->getFormattedDetails(), [
    'CPU Limit' => '1 workers (why)',
    'Memory Limit' => '2 workers (no details)',
    'Config Limit' => '3 workers (max_workers setting)',
    'Final Capacity' => '4 workers (constrained by CPU)',
]);
check('missing details give the defaults', [$result->cpuBreakdown(), $result->memoryBreakdown()] == [new CpuBreakdown(), new MemoryBreakdown()]);
?>
--EXPECT--
ok
