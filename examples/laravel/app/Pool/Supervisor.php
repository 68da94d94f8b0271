<?php

declare(strict_types=1);

namespace App\Pool;

use App\Backlog;
use Cbox\LaravelQueueAutoscale\Scaling\Calculators\CapacityCalculator;
use Cbox\LaravelQueueAutoscale\Scaling\DTOs\CapacityCalculationResult;
use Cbox\LaravelQueueAutoscale\Scaling\DTOs\LimitingFactor;
use Cbox\LaravelQueueAutoscale\Scaling\DTOs\SettlingWorker;
use Cbox\LaravelQueueAutoscale\Scaling\ResourceEstimateResolver;
use Cbox\LaravelQueueAutoscale\Workers\WorkerMemoryPeakReader;

/** Sizes a pool with the calls that the package's 4.4 manager makes. The Cbox classes come from the extension. */
final readonly class Supervisor
{
    public function __construct(
        public Pool $pool,
        private Backlog $backlog,
        private CapacityCalculator $calculator,
        private ResourceEstimateResolver $resolver,
        private WorkerMemoryPeakReader $reader,
    ) {
        $calculator->trackSettlingWorkersWith($this->settlingWorkers(...));
        $calculator->countHostWorkersWith($pool->count(...));
    }

    public function beginCycle(): void
    {
        $this->calculator->invalidateCache();

        $peaks = [];
        foreach ($this->pool->running() as $worker) {
            $peak = $this->reader->peakMb($worker->pid);
            if ($peak !== null) {
                $peaks[Worker::CONNECTION . ":{$worker->queue}"][] = $peak;
            }
        }
        $this->resolver->observeWorkerPeakMemory($peaks);
    }

    /** The steps of the package's engine, with "a worker for each job" as the strategy and no failure fuse. */
    public function scale(string $queue, int $min, int $max): Decision
    {
        $cost = $this->backlog->meanCost($queue);
        if ($cost->jobs > 0) {
            $this->resolver->setMeasured(Worker::CONNECTION, $queue, $cost->cores, $cost->mb, $cost->jobs, $cost->jobs);
        }

        $wanted = $this->backlog->waiting([$queue]);
        $current = $this->pool->on($queue)->count();
        $total = max($this->pool->count(), $current);
        $host = $this->calculator->calculateMaxWorkers($total, $this->resolver->resolve(Worker::CONNECTION, $queue));

        // The ceiling is the whole host's, so the other queues' workers come off it.
        $affordable = min($wanted, max($host->finalMaxWorkers - ($total - $current), 0));
        $target = min(max($affordable, $min), $max);
        $this->pool->resize($queue, $target);

        return new Decision(
            $queue,
            $wanted,
            $current,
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
        return $this->pool
            ->active()
            ->where('startedAt', '>', microtime(true) - config('queue-autoscale.limits.worker_settle_seconds'))
            ->map(fn(Worker $w): SettlingWorker => new SettlingWorker($w->pid, $this->reader->residentMb($w->pid)))
            ->values()
            ->all();
    }
}
