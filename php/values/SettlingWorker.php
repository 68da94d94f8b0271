<?php

declare(strict_types=1);

namespace Cbox\LaravelQueueAutoscale\Scaling\DTOs;

readonly class SettlingWorker
{
    public function __construct(
        public ?int $pid = null,
        public ?float $residentMb = null,
    ) {}
}
