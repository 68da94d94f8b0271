<?php

declare(strict_types=1);

namespace QueueAutoscale\Glue;

use Cbox\SystemMetrics\Config\SystemMetricsConfig;
use Cbox\SystemMetrics\DTO\Metrics\Cpu\CpuSnapshot;
use Cbox\SystemMetrics\SystemMetrics;
use ReflectionClass;

/**
 * Reads those sources of cboxdk/system-metrics that the app or its tests have overridden.
 *
 * @internal
 */
final class OverriddenMetrics
{
    private ?CpuSnapshot $lastCpu = null;

    /** @return array<string, array<string, int|float|null>> By source. Sizes are in bytes, and null if it failed. */
    public function read(): array
    {
        // That library has no public way to ask.
        $sources = (new ReflectionClass(SystemMetricsConfig::class))->getStaticProperties();

        return \array_filter([
            'limits' => isset($sources['systemLimitsSource']) ? self::limits() : null,
            'cpu' => isset($sources['cpuMetricsSource']) ? ['percent' => $this->cpuPercent()] : null,
            'container' => isset($sources['containerMetricsSource']) ? self::container() : null,
            'memory' => isset($sources['memoryMetricsSource']) ? self::memory() : null,
        ]);
    }

    /** @return array<string, int|float|null> */
    private static function limits(): array
    {
        $limits = SystemMetrics::limits()->getValueOr(null);

        return ['cores' => $limits?->availableCpuCores(), 'total' => $limits?->memoryBytes];
    }

    private function cpuPercent(): ?float
    {
        $cpu = SystemMetrics::cpu()->getValueOr(null);
        $delta = $cpu === null || $this->lastCpu === null ? null : CpuSnapshot::calculateDelta($this->lastCpu, $cpu);
        $this->lastCpu = $cpu ?? $this->lastCpu;

        return $delta !== null && $delta->durationSeconds > 0 ? $delta->usagePercentage() : null;
    }

    /** @return array<string, int|null> */
    private static function container(): array
    {
        $container = SystemMetrics::container()->getValueOr(null);

        return [
            'limit' => $container?->memoryLimitBytes,
            'used' => $container->memoryWorkingSetBytes ?? $container?->memoryUsageBytes,
            'oom_kills' => $container?->oomKillCount,
        ];
    }

    /** @return array<string, int|null> */
    private static function memory(): array
    {
        $memory = SystemMetrics::memory()->getValueOr(null);

        return ['total' => $memory?->totalBytes, 'available' => $memory?->availableBytes];
    }
}
