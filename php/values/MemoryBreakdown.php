<?php

declare(strict_types=1);

namespace Cbox\LaravelQueueAutoscale\Scaling\DTOs;

use QueueAutoscale\Glue\Details;

readonly class MemoryBreakdown
{
    public function __construct(
        public float $maxMemoryPercent = 0.0,
        public float $currentMemoryPercent = 0.0,
        public float $availableMemoryPercent = 0.0,
        public float $totalMemoryMb = 0.0,
        public float $workerMemoryMb = 0.0,
        public string $estimateSource = 'unknown',
        public float $usedMemoryMb = 0.0,
        public float $headroomMb = 0.0,
        public ?MemoryScopeKind $scope = null,
        public ?MemoryScopeKind $cappedBy = null,
        public int $settlingWorkers = 0,
        public ?int $oomBackoffCeiling = null,
        public ?string $oomBackoffUntil = null,
    ) {}

    /** @param array<array-key, mixed> $details */
    public static function fromDetails(array $details): self
    {
        $read = new Details($details);

        return new self(
            $read->float('max_memory_percent'),
            $read->float('current_memory_percent'),
            $read->float('available_memory_percent'),
            $read->float('total_memory_mb'),
            $read->float('worker_memory_mb'),
            $read->text('memory_estimate_source') ?? 'unknown',
            $read->float('used_memory_mb'),
            $read->float('headroom_mb'),
            MemoryScopeKind::tryFrom($read->text('memory_scope') ?? ''),
            MemoryScopeKind::tryFrom($read->text('memory_capped_by') ?? ''),
            $read->int('settling_workers') ?? 0,
            $read->int('oom_backoff_ceiling'),
            $read->text('oom_backoff_until'),
        );
    }

    public function usedMb(): float
    {
        return \round($this->totalMemoryMb * ($this->currentMemoryPercent / 100), 1);
    }

    public function freeMb(): float
    {
        return \round(\max($this->totalMemoryMb - $this->usedMb(), 0.0), 1);
    }
}
