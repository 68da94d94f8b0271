<?php

declare(strict_types=1);

namespace Example;

use Cbox\LaravelQueueAutoscale\Scaling\Calculators\CapacityCalculator;
use Cbox\LaravelQueueAutoscale\Scaling\DTOs\CapacityCalculationResult;
use Cbox\LaravelQueueAutoscale\Scaling\DTOs\LimitingFactor;
use Cbox\LaravelQueueAutoscale\Scaling\DTOs\SettlingWorker;
use Cbox\LaravelQueueAutoscale\Scaling\ResourceEstimateResolver;
use Cbox\LaravelQueueAutoscale\Workers\WorkerMemoryPeakReader;

/** Sizes a pool with the calls of the package's manager, in its order. The Cbox classes come from the extension. */
final readonly class Manager
{
    /** What the package adds to a worker's environment. */
    public const WORKER_ENVIRONMENT = ['LARAVEL_AUTOSCALE_WORKER' => 'true'];

    /** The package's default for `worker_settle_seconds`. */
    private const SETTLE_SECONDS = 30;

    private ?WorkerMemoryPeakReader $reader;

    /** @param '4.4'|'3.11' $version 3.11 gives the calculator no closures, and reads no peaks */
    public function __construct(
        private Pool $pool,
        private string $connection,
        public CapacityCalculator $calculator = new CapacityCalculator(),
        public ResourceEstimateResolver $resolver = new ResourceEstimateResolver(),
        string $version = '4.4',
    ) {
        $this->reader = $version === '4.4' ? new WorkerMemoryPeakReader() : null;
        if ($this->reader !== null) {
            $calculator->trackSettlingWorkersWith($this->settlingWorkers(...));
            $calculator->countHostWorkersWith($pool->count(...));
        }
    }

    public function beginCycle(): void
    {
        $this->calculator->invalidateCache();
        if ($this->reader === null) {
            return;
        }

        $peaks = [];
        foreach ($this->pool->workers() as $worker) {
            $peak = $this->reader->peakMb($worker->pid);
            if ($peak !== null) {
                $peaks["{$this->connection}:{$worker->queue}"][] = $peak;
            }
        }
        $this->resolver->observeWorkerPeakMemory($peaks);
    }

    /**
     * Passes on what a queue's finished jobs cost, which the package has from laravel-queue-metrics.
     *
     * @param array<array{cores: float, mb: float}> $jobs
     */
    public function measure(string $queue, array $jobs): void
    {
        $count = count($jobs);
        if ($count > 0) {
            $mean = static fn(string $key): float => array_sum(array_column($jobs, $key)) / $count;
            $this->resolver->setMeasured($this->connection, $queue, $mean('cores'), $mean('mb'), $count, $count);
        }
    }

    /** How many workers the whole host can run, at this queue's cost. */
    public function ceiling(string $queue): CapacityCalculationResult
    {
        $estimate = $this->resolver->resolve($this->connection, $queue);

        return $this->calculator->calculateMaxWorkers($this->pool->count(), $estimate);
    }

    /** The steps of the package's engine, with no failure fuse and no cooldown. $wanted is the strategy's answer. */
    public function scale(string $queue, int $wanted, int $min, int $max): Decision
    {
        $current = $this->pool->count($queue);
        $others = max($this->pool->count() - $current, 0);
        $host = $this->ceiling($queue);

        $affordable = min($wanted, max($host->finalMaxWorkers - $others, 0));
        $target = min(max($affordable, $min), $max);
        $this->pool->resize($queue, $target);

        return new Decision(
            $current,
            $host,
            new CapacityCalculationResult(
                maxWorkersByCpu: $host->maxWorkersByCpu,
                maxWorkersByMemory: $host->maxWorkersByMemory,
                maxWorkersByConfig: $max,
                finalMaxWorkers: $target,
                limitingFactor: match (true) {
                    $target < max($affordable, $min) => LimitingFactor::Config,
                    $target === $affordable && $affordable < $wanted => $host->limitingFactor,
                    default => LimitingFactor::Strategy,
                },
                details: $host->details,
            ),
        );
    }

    /** @return list<SettlingWorker> */
    private function settlingWorkers(): array
    {
        $since = microtime(true) - self::SETTLE_SECONDS;

        return array_values(array_map(
            fn(Worker $worker) => new SettlingWorker($worker->pid, $this->reader->residentMb($worker->pid)),
            array_filter($this->pool->workers(), static fn(Worker $worker): bool => $worker->startedAt > $since),
        ));
    }
}
