<?php

declare(strict_types=1);

namespace QueueAutoscale\Tests\Kernel;

use Example\Decision;
use Example\Manager;
use Example\Process;
use Example\ProcessPool;
use Example\Worker;

/** Runs inside the cgroup, and keeps the workers that the trial wants until it wants none. */
final class Supervisor
{
    private const CONNECTION = 'redis';

    private const RESTART_SECONDS = 0.2;

    private readonly ProcessPool $pool;

    private readonly ?Manager $manager;

    private int $spawned = 0;

    public function __construct(
        private readonly Trial $trial,
    ) {
        $this->pool = new ProcessPool($this->start(...), static fn(Worker $worker, int $status) => $trial->noteExit(
            $worker->pid,
            $status,
        ));
        $this->manager = $trial->mode === Mode::Manager
            ? new Manager($this->pool, self::CONNECTION, version: $trial->settings->text('calls'))
            : null;
    }

    public function run(): void
    {
        $this->trial->startClock();
        $cycle = $this->trial->settings->number('cycle-seconds');
        $next = 0;

        while (($demand = $this->trial->demand()) !== []) {
            if ($this->manager === null) {
                array_walk($demand, fn(int $workers, string $queue) => $this->pool->resize($queue, $workers));
            }
            if ($this->trial->seconds() >= $next) {
                $this->cycle($demand);
                // Cycles keep to a grid, so that a slow one does not delay the rise in demand.
                $next = (floor($this->trial->seconds() / $cycle) + 1) * $cycle;
            }
            $this->trial->sleepUntil(min($next, $this->trial->seconds() + self::RESTART_SECONDS));
        }
        $this->pool->shutDown();
    }

    /** @param array<string, int> $demand */
    private function cycle(array $demand): void
    {
        $cgroup = $this->trial->cgroup;
        $row = [
            'seconds' => $this->trial->seconds(),
            'used_mb' => $cgroup->usedMb(),
            'active_cache_mb' => $cgroup->activeCacheMb(),
            'kills' => $this->trial->kills(),
            'wanted' => array_sum($demand),
            'throttled_periods' => $cgroup->throttledPeriods(),
            'node_idle_seconds' => Guest::idleSeconds(),
        ];
        $reasons = $this->manager === null ? [] : self::reasons($this->scale($demand));

        $this->trial->trace->add([...$row, 'workers' => $this->pool->count(), ...$reasons]);
    }

    /**
     * @param array<string, int> $demand
     * @return Decision The first queue's.
     */
    private function scale(array $demand): Decision
    {
        $settings = $this->trial->settings;
        $finished = $settings->count('measured') === 1 ? $this->trial->journal->read('finished') : [];
        $decisions = [];

        $this->manager->beginCycle();
        foreach ($demand as $queue => $wanted) {
            $this->manager->measure($queue, array_filter($finished, static fn(array $job) => $job['queue'] === $queue));
            $decisions[] = $this->manager->scale($queue, $wanted, $settings->count('min-workers'), PHP_INT_MAX);
        }

        return $decisions[0];
    }

    private function start(string $queue): Process
    {
        $work = ['queue:work', self::CONNECTION, "--queue={$queue}"];
        $command = $this->trial->runsLaravel()
            ? Laravel::artisan([...$work, '--tries=1', '--max-time=3600', '--sleep=1', '--quiet'])
            : [Guest::STAND_IN, ...$work, ...$this->standInOptions()];

        return new Process($command, env: $this->manager === null ? [] : Manager::WORKER_ENVIRONMENT);
    }

    /** @return list<string> */
    private function standInOptions(): array
    {
        $settings = $this->trial->settings;

        return [
            "--log={$this->trial->folder}/finished.jsonl",
            '--seed=' . (($settings->count('seed') * 10_000) + $this->spawned++),
            ...array_map(
                static fn(string $name): string => "--{$name}={$settings->text($name)}",
                array_keys(Settings::WORKER),
            ),
        ];
    }

    /** @return array<string, int|float|string|null> */
    private static function reasons(Decision $decision): array
    {
        $result = $decision->capacity;
        $memory = $result->details['memory_details'];

        return [
            'ceiling' => $decision->host->finalMaxWorkers,
            'ceiling_by_cpu' => $result->maxWorkersByCpu,
            'ceiling_by_memory' => $result->maxWorkersByMemory,
            'limiting_factor' => $decision->host->limitingFactor->value,
            'headroom_mb' => $memory['headroom_mb'],
            'worker_memory_mb' => $memory['worker_memory_mb'],
            'worker_cpu_cores' => $result->details['cpu_details']['worker_cpu_core_estimate'],
            'oom_backoff_ceiling' => $memory['oom_backoff_ceiling'],
            'memory_explanation' => $result->details['memory_explanation'],
            'cpu_explanation' => $result->details['cpu_explanation'],
        ];
    }
}
