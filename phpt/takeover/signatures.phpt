--TEST--
The methods have the package's names and types, so named arguments work
--FILE--
<?php
require __DIR__ . '/../support/app.inc';

function signatures(string $class): array
{
    $short = fn(?ReflectionType $type) => preg_replace('/\w+\\\\/', '', (string) $type);
    $signatures = [];
    foreach ((new ReflectionClass($class))->getMethods(ReflectionMethod::IS_PUBLIC) as $method) {
        $parameters = array_map(fn($parameter) => "{$short($parameter->getType())} {$parameter->name}", $method->getParameters());
        $signatures[] = "{$method->name}(" . implode(', ', $parameters) . "): {$short($method->getReturnType())}";
    }
    sort($signatures);

    return array_values(preg_grep('/^__(clone|serialize|unserialize)/', $signatures, PREG_GREP_INVERT));
}

check('the methods', array_map(signatures(...), REPLACED), [
    [
        'calculateMaxWorkers(int currentWorkers, ResourceEstimate estimate): CapacityCalculationResult',
        'countHostWorkersWith(?Closure counter): void',
        'invalidateCache(): void',
        'trackSettlingWorkersWith(?Closure source): void',
    ],
    ['ceiling(int currentWorkers): ?int', 'holdUntil(): ?DateTimeInterface', 'observe(?int oomKillCount): void'],
    [
        'hostEstimate(): ResourceEstimate',
        'observeWorkerPeakMemory(array peakMbByWorkload): void',
        'reset(): void',
        'resolve(string connection, string queue): ResourceEstimate',
        'setMeasured(string connection, string queue, float cpuCoresPerWorker, float memoryMbPerWorker, int cpuSampleCount, int memorySampleCount): void',
        'setMeasuredCpu(string connection, string queue, float cpuCoresPerWorker, int sampleCount): void',
        'setMeasuredMemory(string connection, string queue, float memoryMbPerWorker, int sampleCount): void',
    ],
    ['__construct(string procRoot): ', 'peakMb(int pid): ?float', 'residentMb(int pid): ?float'],
]);

Host::container(limit: 1000, usage: 550);
check('a call by name', calculator()->calculateMaxWorkers(estimate: resolver()->resolve(queue: 'q', connection: 'redis'), currentWorkers: 1)->finalMaxWorkers, 3);
check('of explain() too', QueueAutoscale\explain(queue: 'mail')['ceiling']['workload'], 'redis:mail');
check('which refuses a wrong type', thrown(fn() => QueueAutoscale\explain([])) instanceof TypeError);
?>
--EXPECT--
ok
