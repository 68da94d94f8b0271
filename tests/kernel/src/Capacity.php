<?php

declare(strict_types=1);

namespace QueueAutoscale\Tests\Kernel;

use Cbox\LaravelQueueAutoscale\Scaling\Calculators\CapacityCalculator;
use Cbox\LaravelQueueAutoscale\Scaling\DTOs\CapacityCalculationResult;
use Cbox\LaravelQueueAutoscale\Scaling\DTOs\SettlingWorker;
use Cbox\LaravelQueueAutoscale\Scaling\ResourceEstimateResolver;
use Cbox\LaravelQueueAutoscale\Workers\WorkerMemoryPeakReader;

/** The calls that the package's manager makes to the capacity classes, as of 3.11 or 4.4. */
final class Capacity
{
    private const SETTLE_SECONDS = 30;

    private readonly CapacityCalculator $calculator;

    private readonly ResourceEstimateResolver $resolver;

    private ?WorkerMemoryPeakReader $reader = null;

    public function __construct(
        private readonly Trial $trial,
        private readonly Pool $pool,
    ) {
        $this->calculator = new CapacityCalculator();
        $this->resolver = new ResourceEstimateResolver();

        if ($trial->settings->text('calls') === '4.4') {
            $this->reader = new WorkerMemoryPeakReader();
            $this->calculator->trackSettlingWorkersWith($this->settlingWorkers(...));
            $this->calculator->countHostWorkersWith(static fn(): int => count($pool->running()));
        }
    }

    public function evaluate(): CapacityCalculationResult
    {
        $this->calculator->invalidateCache();
        if ($this->reader !== null) {
            $this->observePeaks();
        }
        if ($this->trial->settings->count('measured') === 1) {
            $this->feedMeasurements();
        }
        $estimate = $this->resolver->resolve(Pool::CONNECTION, Pool::QUEUE);

        return $this->calculator->calculateMaxWorkers(count($this->pool->running()), $estimate);
    }

    /** @return list<SettlingWorker> */
    private function settlingWorkers(): array
    {
        $since = Guest::clock() - self::SETTLE_SECONDS;

        return array_values(array_map(
            fn(Process $worker) => new SettlingWorker($worker->pid, $this->reader->residentMb($worker->pid)),
            array_filter($this->pool->running(), static fn(Process $worker): bool => $worker->startedAt > $since),
        ));
    }

    private function observePeaks(): void
    {
        $peaks = [];
        foreach ($this->pool->running() as $worker) {
            $peakMb = $this->reader->peakMb($worker->pid);
            if ($peakMb !== null) {
                $peaks[Pool::CONNECTION . ':' . Pool::QUEUE][] = $peakMb;
            }
        }
        $this->resolver->observeWorkerPeakMemory($peaks);
    }

    private function feedMeasurements(): void
    {
        $jobs = array_map(static fn(string $line): array => sscanf($line, '%f %f'), file($this->trial->jobLog));
        if ($jobs === []) {
            return;
        }
        $mean = static fn(int $column): float => array_sum(array_column($jobs, $column)) / count($jobs);
        $this->resolver->setMeasured(Pool::CONNECTION, Pool::QUEUE, $mean(0), $mean(1), count($jobs), count($jobs));
    }
}
