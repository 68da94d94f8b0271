<?php

declare(strict_types=1);

namespace QueueAutoscale\Tests\Kernel\Jobs;

use App\Jobs\Job;

final class PeaksLate extends Job
{
    public function __construct(
        int $mb,
        int $ms,
        public float $leadSeconds,
    ) {
        parent::__construct($mb, $ms);
    }

    protected function work(): void
    {
        usleep((int) ($this->leadSeconds * 1e6));
        parent::work();
    }
}
