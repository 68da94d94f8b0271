<?php

declare(strict_types=1);

namespace Cbox\LaravelQueueAutoscale\Scaling\DTOs;

use QueueAutoscale\Glue\Details;

readonly class CpuBreakdown
{
    public function __construct(
        public float $maxCpuPercent = 0.0,
        public float $currentCpuPercent = 0.0,
        public float $availableCpuPercent = 0.0,
        public float $totalCores = 0.0,
        public float $reserveCores = 0.0,
        public float $usableCores = 0.0,
        public float $workerCpuCoreEstimate = 0.0,
        public string $estimateSource = 'unknown',
    ) {}

    /** @param array<array-key, mixed> $details */
    public static function fromDetails(array $details): self
    {
        $read = new Details($details);

        return new self(
            $read->float('max_cpu_percent'),
            $read->float('current_cpu_percent'),
            $read->float('available_cpu_percent'),
            $read->float('total_cores'),
            $read->float('reserve_cores'),
            $read->float('usable_cores'),
            $read->float('worker_cpu_core_estimate'),
            $read->text('cpu_estimate_source') ?? 'unknown',
        );
    }
}
