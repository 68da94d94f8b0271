<?php

declare(strict_types=1);

namespace Cbox\LaravelQueueAutoscale\Scaling\DTOs;

use QueueAutoscale\Native\Services;
use ValueError;

readonly class WorkerPeakMemory
{
    public function __construct(
        public float $mb = 0.0,
        public int $workers = 0,
    ) {}

    /** @param non-empty-list<float> $peaksMb */
    public static function fromPeaks(array $peaksMb): self
    {
        $mb = Services::typicalPeakMb($peaksMb) ?? throw new ValueError('$peaksMb must hold at least one number');

        return new self($mb, \count($peaksMb));
    }
}
