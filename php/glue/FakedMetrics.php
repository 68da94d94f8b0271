<?php

declare(strict_types=1);

namespace QueueAutoscale\Glue;

use Cbox\SystemMetrics\Config\SystemMetricsConfig;
use Cbox\SystemMetrics\DTO\Metrics\Cpu\CpuSnapshot;
use Cbox\SystemMetrics\SystemMetrics;
use ReflectionClass;

/**
 * Takes the reading from cboxdk/system-metrics, whose sources users' tests override.
 *
 * @internal
 */
final class FakedMetrics
{
    private const SOURCES = [
        'systemLimitsSource' => true,
        'cpuMetricsSource' => true,
        'memoryMetricsSource' => true,
        'containerMetricsSource' => true,
    ];

    private ?CpuSnapshot $lastCpu = null;

    /**
     * That library has no public way to ask.
     *
     * @return array<array-key, mixed>
     */
    public static function overridden(): array
    {
        $properties = (new ReflectionClass(SystemMetricsConfig::class))->getStaticProperties();

        return \array_filter(\array_intersect_key($properties, self::SOURCES));
    }

    /** @return array<string, int|float|null> Sizes are in bytes. Empty when the limits cannot be read. */
    public function read(): array
    {
        $limits = SystemMetrics::limits()->getValueOr(null);
        if ($limits === null) {
            return [];
        }
        $cpuPercent = $this->cpuPercent();
        $container = SystemMetrics::container()->getValueOr(null);
        $memory = SystemMetrics::memory()->getValueOr(null);

        return [
            // The real source takes the cores in use from a sample of microseconds, which is noise.
            'cores' => isset(self::overridden()['systemLimitsSource'])
                ? $limits->availableCpuCores()
                : $limits->cpuCores,
            'total' => $limits->memoryBytes,
            'cpu_percent' => $cpuPercent,
            'host_total' => $memory?->totalBytes,
            'host_available' => $memory?->availableBytes,
            'cgroup_limit' => $container?->memoryLimitBytes,
            'cgroup_used' => $container->memoryWorkingSetBytes ?? $container?->memoryUsageBytes,
            'oom_kills' => $container?->oomKillCount,
        ];
    }

    private function cpuPercent(): ?float
    {
        $cpu = SystemMetrics::cpu()->getValueOr(null);
        $delta = $cpu === null || $this->lastCpu === null ? null : CpuSnapshot::calculateDelta($this->lastCpu, $cpu);
        $this->lastCpu = $cpu ?? $this->lastCpu;

        return $delta !== null && $delta->durationSeconds > 0 ? $delta->usagePercentage() : null;
    }
}
