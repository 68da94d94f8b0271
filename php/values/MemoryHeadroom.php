<?php

declare(strict_types=1);

namespace Cbox\LaravelQueueAutoscale\Scaling\DTOs;

readonly class MemoryHeadroom
{
    public function __construct(
        public MemoryScope $scope,
        public float $headroomMb,
        public ?MemoryScopeKind $cappedBy = null,
    ) {}
}
