<?php

declare(strict_types=1);

namespace Example;

use Cbox\LaravelQueueAutoscale\Scaling\DTOs\CapacityCalculationResult;

final readonly class Decision
{
    /** @param CapacityCalculationResult $capacity its final figure is the queue's new size */
    public function __construct(
        public int $workersBefore,
        public CapacityCalculationResult $host,
        public CapacityCalculationResult $capacity,
    ) {}
}
