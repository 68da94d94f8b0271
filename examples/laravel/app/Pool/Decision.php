<?php

declare(strict_types=1);

namespace App\Pool;

use Cbox\LaravelQueueAutoscale\Scaling\DTOs\CapacityCalculationResult;

final readonly class Decision
{
    public function __construct(
        public string $queue,
        public int $jobs,
        public int $workers,
        public CapacityCalculationResult $capacity,
    ) {}

    public function summary(): string
    {
        return "{$this->queue}: {$this->jobs} jobs left, {$this->workers} -> {$this->capacity->finalMaxWorkers} workers";
    }
}
