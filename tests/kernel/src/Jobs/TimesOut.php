<?php

declare(strict_types=1);

namespace QueueAutoscale\Tests\Kernel\Jobs;

use App\Jobs\Job;

final class TimesOut extends Job
{
    public int $timeout = 2;
}
