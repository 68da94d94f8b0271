<?php

declare(strict_types=1);

namespace QueueAutoscale\Tests\Kernel\Jobs;

use App\Jobs\Job;

final class WritesToTmpfs extends Job
{
    protected function work(): void
    {
        $path = storage_path('upload-' . getmypid());
        $file = fopen($path, 'w');
        // A killed worker's file goes with it, or a few kills would fill the cgroup for good.
        unlink($path);
        $megabyte = str_repeat('x', 1 << 20);
        for ($written = 0; $written < $this->mb; $written++) {
            fwrite($file, $megabyte);
        }
        usleep($this->ms * 1000);
        fclose($file);
    }
}
