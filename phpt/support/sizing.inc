<?php

// Short ways to make the replaced classes and to read their results.

use Cbox\LaravelQueueAutoscale\Scaling\Calculators\CapacityCalculator;
use Cbox\LaravelQueueAutoscale\Scaling\Calculators\OomBackoff;
use Cbox\LaravelQueueAutoscale\Scaling\DTOs\CapacityCalculationResult;
use Cbox\LaravelQueueAutoscale\Scaling\DTOs\ResourceEstimate;
use Cbox\LaravelQueueAutoscale\Scaling\DTOs\SettlingWorker;
use Cbox\LaravelQueueAutoscale\Scaling\ResourceEstimateResolver;
use Cbox\LaravelQueueAutoscale\Workers\WorkerMemoryPeakReader;

const REPLACED = [CapacityCalculator::class, OomBackoff::class, ResourceEstimateResolver::class, WorkerMemoryPeakReader::class];

function calculator(): CapacityCalculator
{
    return new CapacityCalculator();
}

/** A calculator that has measured this CPU usage. */
function calculatorAt(Host $host, float $cpuPercent): CapacityCalculator
{
    refresh($calculator = calculator());
    $host->spend($cpuPercent);
    refresh($calculator);

    return $calculator;
}

function resolver(): ResourceEstimateResolver
{
    return new ResourceEstimateResolver();
}

function backoff(): OomBackoff
{
    return new OomBackoff();
}

function reader(string ...$procRoot): WorkerMemoryPeakReader
{
    return new WorkerMemoryPeakReader(...$procRoot);
}

function cost(float $mb = 128, float $cores = 0.2): ResourceEstimate
{
    return ResourceEstimate::fromConfig($cores, $mb);
}

function defaultCost(): ResourceEstimate
{
    return ResourceEstimate::globalDefault();
}

function settling(?int $pid, ?float $residentMb): SettlingWorker
{
    return new SettlingWorker($pid, $residentMb);
}

/** A calculation from the cached reading, if there is one, as one flat array. */
function calculate(CapacityCalculator $calculator, int $workers = 0, ?ResourceEstimate $estimate = null): array
{
    return flat($calculator->calculateMaxWorkers($workers, $estimate ?? cost()));
}

/** The same from a new reading. */
function refresh(?CapacityCalculator $calculator = null, int $workers = 0, ?ResourceEstimate $estimate = null): array
{
    $calculator?->invalidateCache();

    return calculate($calculator ?? calculator(), $workers, $estimate);
}

function flat(CapacityCalculationResult $result): array
{
    return [
        'by_cpu' => $result->maxWorkersByCpu,
        'by_memory' => $result->maxWorkersByMemory,
        'final' => $result->finalMaxWorkers,
        'factor' => $result->limitingFactor->value,
        ...$result->details,
        ...$result->details['cpu_details'] ?? [],
        ...$result->details['memory_details'] ?? [],
    ];
}

/** The MB, its source and its sample count. */
function memoryOf(ResourceEstimate $estimate): array
{
    return [$estimate->memoryMbPerWorker, $estimate->memorySource->value, $estimate->memorySampleCount];
}

function cpuOf(ResourceEstimate $estimate): array
{
    return [$estimate->cpuCoresPerWorker, $estimate->cpuSource->value, $estimate->cpuSampleCount];
}

/** The host under the present root, in the terms of a fixture's `expect`. */
function reading(?CapacityCalculator $calculator = null): array
{
    $result = refresh($calculator);

    return [
        'memory_limit_mb' => $result['total_memory_mb'] ?? null,
        'memory_scope' => $result['memory_scope'] ?? null,
        'memory_used_mb' => $result['used_memory_mb'] ?? null,
        'cores' => $result['total_cores'] ?? null,
        'oom_kills' => QueueAutoscale\explain()['oom_kills'],
    ];
}

/** What a fixture should read as, with these figures changed. */
function labelled(string $fixture, mixed ...$changes): array
{
    $expect = [...Root::fixtures()[$fixture]['expect'], ...$changes];
    unset($expect['max_workers_at_most'], $expect['memory_workers_at_least'], $expect['finding']);
    foreach (['memory_limit_mb', 'memory_used_mb', 'cores'] as $key) {
        $expect[$key] = (float) $expect[$key];
    }

    return $expect;
}

/** @return array<string, string> The messages of `explain()`, by code. */
function findings(): array
{
    return array_column(QueueAutoscale\explain()['findings'], 'message', 'code');
}

/** @return array<string, int> By workload. */
function liveWorkers(): array
{
    return array_column(QueueAutoscale\explain()['workers'], 'count', 'workload');
}
