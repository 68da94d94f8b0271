<?php

declare(strict_types=1);

namespace QueueAutoscale\Tests\Kernel\Jobs;

use App\Jobs\Job;

final class Leaks extends Job
{
    /** @var list<string> */
    public static array $kept = [];

    protected function work(): void
    {
        self::$kept[] = str_repeat('x', $this->mb << 20);
        usleep($this->ms * 1000);
    }
}
