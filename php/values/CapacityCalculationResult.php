<?php

declare(strict_types=1);

namespace Cbox\LaravelQueueAutoscale\Scaling\DTOs;

use QueueAutoscale\Glue\Details;

readonly class CapacityCalculationResult
{
    /** @param array<string, mixed> $details */
    public function __construct(
        public int $maxWorkersByCpu,
        public int $maxWorkersByMemory,
        public int $maxWorkersByConfig,
        public int $finalMaxWorkers,
        public LimitingFactor $limitingFactor,
        public array $details = [],
    ) {}

    public function isCpuLimited(): bool
    {
        return $this->limitingFactor === LimitingFactor::Cpu;
    }

    public function isMemoryLimited(): bool
    {
        return $this->limitingFactor === LimitingFactor::Memory;
    }

    public function isConfigLimited(): bool
    {
        return $this->limitingFactor === LimitingFactor::Config;
    }

    public function getSummary(): string
    {
        return (
            "CPU: {$this->maxWorkersByCpu} workers, Memory: {$this->maxWorkersByMemory} workers, "
            . "Config: {$this->maxWorkersByConfig} workers → Final: {$this->finalMaxWorkers} workers "
            . "(limited by: {$this->limitingFactor->value})"
        );
    }

    /** @return array<string, string> */
    public function getFormattedDetails(): array
    {
        $read = new Details($this->details);
        $line = static fn(int $count, ?string $why): string => "{$count} workers (" . ($why ?? 'no details') . ')';

        return [
            'CPU Limit' => $line($this->maxWorkersByCpu, $read->text('cpu_explanation')),
            'Memory Limit' => $line($this->maxWorkersByMemory, $read->text('memory_explanation')),
            'Config Limit' => $line($this->maxWorkersByConfig, 'max_workers setting'),
            'Final Capacity' => $line($this->finalMaxWorkers, $this->limitingFactor->description()),
        ];
    }

    public function cpuBreakdown(): CpuBreakdown
    {
        return CpuBreakdown::fromDetails((new Details($this->details))->section('cpu_details')->values);
    }

    public function memoryBreakdown(): MemoryBreakdown
    {
        return MemoryBreakdown::fromDetails((new Details($this->details))->section('memory_details')->values);
    }
}
