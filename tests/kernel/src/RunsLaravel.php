<?php

declare(strict_types=1);

namespace QueueAutoscale\Tests\Kernel;

/** The example app works off a backlog with real queue:work processes, of which only a few fit the limit. */
final class RunsLaravel extends Check
{
    private const JOBS = 40;

    public function run(Guest $guest, string $name): Verdict
    {
        $cgroup = new Cgroup($name, $this->settings);
        $log = "{$guest->work}/traces/{$name}.log";
        $earlierKills = Guest::kills();

        $status = (new Process($cgroup->wrap($this->command($guest)), $log))->wait();
        $kills = Guest::kills() - $earlierKills;
        $cgroup->killAll();

        $output = file_get_contents($log);
        $match = [];
        if (preg_match('/^(\d+) of .* with up to (\d+) workers\.$/m', $output, $match) !== 1) {
            return new Verdict("status {$status}, {$kills} kills: {$output}", ['a run to the end' => false]);
        }
        [$jobs, $workers] = [(int) $match[1], (int) $match[2]];

        return new Verdict("{$jobs} jobs, {$kills} kills, {$workers} workers", [
            'every job finished' => $status === 0 && $jobs === self::JOBS,
            'no kill' => $kills === 0,
            'a pool that grew' => $workers > 1,
            "a pool that the cgroup's memory held back" =>
                str_contains($output, '(cgroup)')
                    && str_contains($output, "Final Capacity: {$workers} workers (constrained by memory)"),
        ]);
    }

    /** @return list<string> */
    private function command(Guest $guest): array
    {
        return [
            PHP_BINARY,
            "-dextension={$guest->extension}",
            dirname(__DIR__, 3) . '/examples/laravel/artisan',
            'example:supervise',
            '--jobs=' . self::JOBS,
            '--mb=' . $this->settings->count('spike-mb'),
            '--ms=' . (int) ($this->settings->number('job-seconds') * 1000),
            '--max=' . $this->settings->count('wanted-workers'),
            '--interval=' . $this->settings->text('cycle-seconds'),
            '--timeout=' . $this->settings->count('seconds'),
        ];
    }
}
