<?php

// A stand-in for cboxdk/system-metrics. An overridden source is simply the Result that it gives.

namespace Cbox\SystemMetrics\Config {
    final class SystemMetricsConfig
    {
        public static mixed $systemLimitsSource = null;
        public static mixed $cpuMetricsSource = null;
        public static mixed $memoryMetricsSource = null;
        public static mixed $containerMetricsSource = null;
    }
}

namespace Cbox\SystemMetrics {
    use Cbox\SystemMetrics\Config\SystemMetricsConfig as Sources;

    final class Result
    {
        public function __construct(public ?object $value) {}

        public function getValueOr(mixed $default): mixed
        {
            return $this->value ?? $default;
        }
    }

    final class Limits
    {
        public function __construct(public float $cpuCores, public float $currentCpuCores, public int $memoryBytes) {}

        public function availableCpuCores(): float
        {
            return $this->cpuCores - $this->currentCpuCores;
        }
    }

    final class SystemMetrics
    {
        public static function __callStatic(string $name, array $arguments): Result
        {
            return match ($name) {
                'limits' => Sources::$systemLimitsSource ?? new Result(new Limits(2, 2, 1 << 30)),
                'cpu' => Sources::$cpuMetricsSource,
                'memory' => Sources::$memoryMetricsSource,
                'container' => Sources::$containerMetricsSource,
            } ?? new Result(null);
        }
    }
}

namespace Cbox\SystemMetrics\DTO\Metrics\Cpu {
    /** Doubles as the difference between two snapshots. */
    final class CpuSnapshot
    {
        public function __construct(public float $busySeconds, public float $durationSeconds) {}

        public static function calculateDelta(self $before, self $after): self
        {
            return new self($after->busySeconds - $before->busySeconds, $after->durationSeconds - $before->durationSeconds);
        }

        public function usagePercentage(): float
        {
            return 100 * $this->busySeconds / $this->durationSeconds;
        }
    }
}
