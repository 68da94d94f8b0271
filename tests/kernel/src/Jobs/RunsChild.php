<?php

declare(strict_types=1);

namespace QueueAutoscale\Tests\Kernel\Jobs;

use App\Jobs\Job;
use Example\Process;
use QueueAutoscale\Tests\Kernel\Guest;
use RuntimeException;

final class RunsChild extends Job
{
    protected function work(): void
    {
        $status = (new Process([
            Guest::STAND_IN,
            'hold',
            "--mb={$this->mb}",
            '--seconds=' . ($this->ms / 1000),
        ]))->wait();
        if ($status !== 0) {
            throw new RuntimeException("The converter ended with status {$status}");
        }
    }
}
