<?php

declare(strict_types=1);

namespace Cbox\LaravelQueueAutoscale\Scaling\DTOs;

enum LimitingFactor: string
{
    case Cpu = 'cpu';
    case Memory = 'memory';
    case Balanced = 'balanced';
    case Config = 'config';
    case Strategy = 'strategy';
    case Fuse = 'fuse';
    case SystemMetricsUnavailable = 'system_metrics_unavailable';

    public function description(): string
    {
        return match ($this) {
            self::Cpu => 'constrained by CPU',
            self::Memory => 'constrained by memory',
            self::Balanced => 'CPU and memory constrain equally',
            self::Config => 'constrained by workers.max',
            self::Strategy => 'optimal based on demand',
            self::Fuse => 'held back by the failure fuse',
            self::SystemMetricsUnavailable => 'system metrics unavailable, using a conservative fallback',
        };
    }

    public function isResourceConstrained(): bool
    {
        return \in_array($this, [self::Cpu, self::Memory, self::Balanced], true);
    }
}
