<?php

declare(strict_types=1);

namespace QueueAutoscale\Tests\Kernel;

use Cbox\LaravelQueueAutoscale\Scaling\DTOs\CapacityCalculationResult;

/** Stands in for queue:autoscale with one queue, whose demand is given by the settings. */
final class Manager
{
    private readonly Settings $settings;

    private readonly Pool $pool;

    private readonly ?Capacity $capacity;

    public function __construct(
        private readonly Trial $trial,
    ) {
        $this->settings = $trial->settings;
        $this->pool = new Pool($trial);
        $this->capacity = $trial->fixedWorkers === null ? new Capacity($trial, $this->pool) : null;
    }

    public function run(): void
    {
        $this->trial->startClock();
        $cycle = $this->settings->number('cycle-seconds');
        $end = $this->settings->number('seconds');

        // Cycles keep to a grid, so that a slow one does not delay the rise in demand.
        while (($now = $this->trial->seconds()) < $end) {
            $this->evaluate($now);
            $this->trial->sleepUntil(min((floor($this->trial->seconds() / $cycle) + 1) * $cycle, $end));
        }
    }

    private function evaluate(float $now): void
    {
        $quiet = $now < $this->settings->number('quiet-seconds');
        $wanted = $this->settings->count($quiet ? 'quiet-workers' : 'wanted-workers');
        $usedMb = $this->trial->cgroup->usedMb();
        $result = $this->capacity?->evaluate();

        // The engine's order: capacity cuts the demand, and then workers.min wins over capacity.
        $ceiling = $this->trial->fixedWorkers ?? $result->finalMaxWorkers;
        $target = max(min($wanted, $ceiling), $this->settings->count('min-workers'));

        $this->trial->trace->add([
            'seconds' => $now,
            'workers' => $target,
            'used_mb' => $usedMb,
            'kills' => $this->trial->kills(),
            'jobs' => $this->trial->jobs(),
            'wanted' => $wanted,
            'ceiling' => $ceiling,
            'throttled_periods' => $this->trial->cgroup->throttledPeriods(),
            'node_idle_seconds' => Guest::idleSeconds(),
            ...($result === null ? [] : self::reasons($result)),
        ]);
        $this->pool->resize($target);
    }

    /** @return array<string, int|float|string|null> */
    private static function reasons(CapacityCalculationResult $result): array
    {
        $memory = $result->details['memory_details'];

        return [
            'ceiling_by_cpu' => $result->maxWorkersByCpu,
            'ceiling_by_memory' => $result->maxWorkersByMemory,
            'limiting_factor' => $result->limitingFactor->value,
            'headroom_mb' => $memory['headroom_mb'],
            'worker_memory_mb' => $memory['worker_memory_mb'],
            'worker_cpu_cores' => $result->details['cpu_details']['worker_cpu_core_estimate'],
            'oom_backoff_ceiling' => $memory['oom_backoff_ceiling'],
            'memory_explanation' => $result->details['memory_explanation'],
            'cpu_explanation' => $result->details['cpu_explanation'],
        ];
    }
}
