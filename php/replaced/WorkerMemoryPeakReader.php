<?php

declare(strict_types=1);

namespace Cbox\LaravelQueueAutoscale\Workers;

use QueueAutoscale\Glue\Shared;
use QueueAutoscale\Native\Services;

class WorkerMemoryPeakReader
{
    public function __construct(
        private readonly string $procRoot = '/proc',
    ) {}

    public function peakMb(int $pid): ?float
    {
        return Services::peakMb($this->procRoot, $pid);
    }

    public function residentMb(int $pid): ?float
    {
        return Shared::$skipsResident ? null : Services::residentMb($this->procRoot, $pid);
    }
}
