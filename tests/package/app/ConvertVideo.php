<?php

declare(strict_types=1);

namespace Tests\Package\App;

use Illuminate\Contracts\Queue\ShouldQueue;
use Symfony\Component\Process\Process;

/** Leaves its work to a child process, as a job that runs ffmpeg does. */
final readonly class ConvertVideo implements ShouldQueue
{
    public function __construct(
        private int $childMb,
        private int $seconds,
    ) {}

    public function handle(): void
    {
        $work = "\$frames = str_repeat('x', {$this->childMb} << 20); sleep({$this->seconds});";
        (new Process([PHP_BINARY, '-n', '-d', 'memory_limit=-1', '-r', $work]))->mustRun();

        Recorder::record('jobs', ['worker' => getmypid()]);
    }
}
