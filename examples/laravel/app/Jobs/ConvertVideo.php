<?php

declare(strict_types=1);

namespace App\Jobs;

use Symfony\Component\Process\Process;

/** Leaves its work to a child process, as a job that runs ffmpeg does. */
final class ConvertVideo extends Job
{
    protected function work(): void
    {
        $work = "\$frames = str_repeat('x', {$this->mb} << 20); usleep({$this->ms} * 1000);";
        (new Process([PHP_BINARY, '-n', '-d', 'memory_limit=-1', '-r', $work], timeout: null))->mustRun();
    }
}
