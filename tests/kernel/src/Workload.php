<?php

declare(strict_types=1);

namespace QueueAutoscale\Tests\Kernel;

use App\Jobs\Job;
use App\Jobs\RenderReport;
use App\Jobs\SendEmail;
use Random\Engine\Mt19937;
use Random\Randomizer;

/** The jobs that a case's settings describe, and the pool that someone who knew them would choose. */
final readonly class Workload
{
    /** `queue:work --memory`, unless it is given. */
    private const LARAVEL_MEMORY_MB = 128;

    public function __construct(
        private Settings $settings,
    ) {}

    /** @return list<string> */
    public function sideQueues(): array
    {
        $count = $this->settings->count('side-queues');

        return array_map(static fn(int $n): string => "side-{$n}", array_keys(array_fill(1, $count, null)));
    }

    /** @return array<string, Job> By queue: the jobs that run once, one after another, before the clock starts. */
    public function firstJobs(): array
    {
        $jobs = array_fill_keys($this->sideQueues(), new RenderReport($this->settings->count('side-mb'), 200));
        if ($this->settings->count('outlier-mb') > 0) {
            $jobs['default'] = new RenderReport($this->settings->count('outlier-mb'), 1000);
        }
        if ($this->settings->count('cache-mb') > 0) {
            $jobs['default'] = new Jobs\ReadsFiles($this->settings->count('cache-mb'), 0);
        }

        return $jobs;
    }

    /** @return list<Job> More than the largest pool can finish in the time, and the same for every trial. */
    public function backlog(): array
    {
        $settings = $this->settings;
        $random = new Randomizer(new Mt19937($settings->count('seed')));
        $workers = max($settings->count('wanted-workers'), $settings->count('loop-workers'));
        $shortest = min($settings->number('job-seconds'), $settings->number('peak-seconds'));
        $jobs = [];

        for ($n = 0; $n < (($workers * ($settings->number('seconds') + 5)) / $shortest); $n++) {
            $millisecondsPerSecond = $random->getInt(750, 1250);
            $jobs[] = $this->inBatch($n) || $random->getInt(1, 100) <= $settings->number('heavy-percent')
                ? $this->heavyJob((int) ($settings->number('peak-seconds') * $millisecondsPerSecond))
                : new SendEmail(
                    $settings->count('light-mb'),
                    (int) ($settings->number('job-seconds') * $millisecondsPerSecond),
                );
        }

        return $jobs;
    }

    public function heavyJob(int $ms): Job
    {
        $mb = $this->settings->count('heavy-mb');

        return match ($this->settings->text('heavy-job')) {
            'string' => new RenderReport($mb, $ms),
            'late' => new Jobs\PeaksLate($mb, $ms, $this->settings->number('lead-seconds')),
            'child' => new Jobs\RunsChild($mb, $ms),
            'leak' => new Jobs\Leaks($mb, $ms),
            'tmpfs' => new Jobs\WritesToTmpfs($mb, $ms),
        };
    }

    /** The most workers of the busy queue that can all be at their worst at once. A job that runs once counts once. */
    public function handSizedWorkers(): int
    {
        $settings = $this->settings;
        $heavyMb = $settings->number('heavy-mb');
        if ($settings->text('heavy-job') === 'leak') {
            $heavyMb *= ceil(self::LARAVEL_MEMORY_MB / $heavyMb);
        }
        $onceMb = max($settings->number('outlier-mb'), $settings->number('side-mb'));
        $sideMb = $settings->count('side-queues') * $settings->number('worker-mb');

        return min(
            HandSized::workers($settings, max($heavyMb, $settings->number('light-mb')), $onceMb + $sideMb),
            $settings->count('wanted-workers'),
        );
    }

    /** The first batch comes after half a run of light jobs. */
    private function inBatch(int $n): bool
    {
        [$light, $heavy] = [$this->settings->count('light-jobs'), $this->settings->count('batch-jobs')];

        return $heavy > 0 && (($n + intdiv($light, 2)) % ($light + $heavy)) >= $light;
    }
}
