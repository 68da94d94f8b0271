<?php

declare(strict_types=1);

namespace QueueAutoscale\Tests\Kernel;

/** Real workers work on a backlog for a fixed time. The clock starts once the pool has booted, whoever sized it. */
final class Shift
{
    /** A manager that adds no worker in this many cycles has the pool that it means to have. */
    private const STEADY_CYCLES = 2;

    /** A pool that keeps changing gets no longer than this. */
    private const BOOT_SECONDS = 60;

    public readonly Outcome $outcome;

    /** The cgroup's active page cache after the first jobs. */
    public readonly float $cacheMb;

    /** How many jobs finished in the last third of the time. */
    public readonly int $lateJobs;

    /** @var list<string> */
    private array $pushed = [];

    /** @var list<string> */
    private array $untaken = [];

    private readonly Workload $workload;

    private readonly Laravel $laravel;

    public function __construct(
        private readonly Trial $trial,
    ) {
        $this->workload = new Workload($trial->settings);
        $this->laravel = $trial->guest->laravel();
        $this->outcome = $trial->run($this->play(...));
    }

    public function ranNoJobTwice(): bool
    {
        $started = $this->ids('started');

        return $started === array_unique($started);
    }

    /** Each job either is still in the queue, or started once and finished. */
    public function ranEachJobOnce(): bool
    {
        $taken = array_diff($this->pushed, $this->untaken);
        sort($taken);

        return $this->ids('started') === $taken && $this->ids('finished') === $taken;
    }

    private function play(Container $container): int
    {
        $this->laravel->clear();
        $this->trial->guest->offerFile($this->trial->settings->count('cache-mb'));
        $firstJobs = $this->workload->firstJobs();

        $container->start($this->demand($firstJobs === [] ? 'quiet-workers' : 'min-workers'));
        if ($firstJobs !== []) {
            $this->awaitBoot($container);
        }
        foreach ($firstJobs as $queue => $job) {
            [$id] = $this->laravel->push([$job], $queue);
            $this->pushed[] = $id;
            $container->await("the first job of {$queue}", fn(): bool => in_array($id, $this->ids('finished'), true));
        }
        $this->cacheMb = $this->trial->cgroup->activeCacheMb();
        $this->trial->want($this->demand('quiet-workers'));
        $this->awaitBoot($container);

        $jobs = $this->work($container);
        $container->stop();
        $this->untaken = $this->laravel->untaken();

        return $jobs;
    }

    /** @return int How many of the backlog's jobs finished in time. */
    private function work(Container $container): int
    {
        $seconds = $this->trial->settings->number('seconds');
        array_push($this->pushed, ...$this->laravel->push($this->workload->backlog()));
        $start = microtime(true);
        $this->trial->want($this->demand('wanted-workers'));
        file_put_contents(
            "{$this->trial->folder}/clock.txt",
            sprintf("The backlog came at %.1f s, which is %.3f.\n", $this->trial->seconds(), $start),
        );
        $container->runUntil($this->trial->seconds() + $seconds);

        $ends = array_column($this->trial->journal->read('finished'), 'at');
        $since = static fn(float $from): int => count(array_filter(
            $ends,
            static fn(float $at): bool => $at > ($start + $from) && $at <= ($start + $seconds),
        ));
        $this->lateJobs = $since(($seconds * 2) / 3);

        return $since(0);
    }

    /**
     * @param string $setting What a manager is asked for. A loop has one size throughout.
     * @return array<string, int>
     */
    private function demand(string $setting): array
    {
        $workers = match ($this->trial->mode) {
            Mode::Manager => min(
                $this->trial->settings->count($setting),
                $this->trial->settings->count('wanted-workers'),
            ),
            Mode::Loop => $this->trial->settings->count('loop-workers'),
            Mode::HandSized => $this->workload->handSizedWorkers(),
        };

        return ['default' => $workers, ...array_fill_keys($this->workload->sideQueues(), 1)];
    }

    private function awaitBoot(Container $container): void
    {
        $since = $this->trial->seconds();
        $steadySeconds = self::STEADY_CYCLES * $this->trial->settings->number('cycle-seconds');
        $lastBoot = $since;

        $container->await('the pool to boot', function () use ($since, $steadySeconds, &$lastBoot): bool {
            // Every process in the cgroup but the supervisor is a worker.
            $pids = $this->trial->cgroup->pids();
            $booted = count(array_filter($pids, fn(int $pid): bool => file_exists(
                "{$this->trial->folder}/booted-{$pid}",
            )));
            $now = $this->trial->seconds();
            $lastBoot = $booted > 0 && $booted === (count($pids) - 1) ? $lastBoot : $now;

            return (
                $booted >= array_sum($this->trial->demand())
                || $now > ($lastBoot + $steadySeconds)
                || $now > ($since + self::BOOT_SECONDS)
            );
        });
    }

    /** @return list<string> Sorted. */
    private function ids(string $event): array
    {
        $ids = array_column($this->trial->journal->read($event), 'id');
        sort($ids);

        return $ids;
    }
}
