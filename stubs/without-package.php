<?php

// The classes that the extension supplies. Leave this file out where the package is installed: it has its own.

declare(strict_types=1);

namespace Cbox\LaravelQueueAutoscale\Scaling\Calculators {
    use Cbox\LaravelQueueAutoscale\Scaling\DTOs\CapacityCalculationResult;
    use Cbox\LaravelQueueAutoscale\Scaling\DTOs\ResourceEstimate;
    use Cbox\LaravelQueueAutoscale\Scaling\DTOs\SettlingWorker;
    use Closure;
    use DateTimeInterface;

    class CapacityCalculator
    {
        public function calculateMaxWorkers(
            int $currentWorkers,
            ResourceEstimate $estimate,
        ): CapacityCalculationResult {}

        public function invalidateCache(): void {}

        /** @param (Closure(): list<SettlingWorker>)|null $source */
        public function trackSettlingWorkersWith(?Closure $source): void {}

        /** @param (Closure(): int)|null $counter */
        public function countHostWorkersWith(?Closure $counter): void {}
    }

    class OomBackoff
    {
        public function observe(?int $oomKillCount): void {}

        public function ceiling(int $currentWorkers): ?int {}

        /** In Laravel this is a Carbon, of the class and in the zone that `now()` gives. */
        public function holdUntil(): ?DateTimeInterface {}
    }
}

namespace Cbox\LaravelQueueAutoscale\Scaling {
    use Cbox\LaravelQueueAutoscale\Scaling\DTOs\ResourceEstimate;

    class ResourceEstimateResolver
    {
        public function resolve(string $connection, string $queue): ResourceEstimate {}

        public function hostEstimate(): ResourceEstimate {}

        public function setMeasured(
            string $connection,
            string $queue,
            float $cpuCoresPerWorker,
            float $memoryMbPerWorker,
            int $cpuSampleCount,
            int $memorySampleCount,
        ): void {}

        public function setMeasuredCpu(
            string $connection,
            string $queue,
            float $cpuCoresPerWorker,
            int $sampleCount,
        ): void {}

        public function setMeasuredMemory(
            string $connection,
            string $queue,
            float $memoryMbPerWorker,
            int $sampleCount,
        ): void {}

        /** @param array<string, list<float>> $peakMbByWorkload */
        public function observeWorkerPeakMemory(array $peakMbByWorkload): void {}

        public function reset(): void {}
    }
}

namespace Cbox\LaravelQueueAutoscale\Workers {
    class WorkerMemoryPeakReader
    {
        public function __construct(string $procRoot = '/proc') {}

        public function peakMb(int $pid): ?float {}

        public function residentMb(int $pid): ?float {}
    }
}

namespace Cbox\LaravelQueueAutoscale\Scaling\DTOs {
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

        public function isCpuLimited(): bool {}

        public function isMemoryLimited(): bool {}

        public function isConfigLimited(): bool {}

        public function getSummary(): string {}

        /** @return array<string, string> */
        public function getFormattedDetails(): array {}

        public function cpuBreakdown(): CpuBreakdown {}

        public function memoryBreakdown(): MemoryBreakdown {}
    }

    readonly class CpuBreakdown
    {
        public function __construct(
            public float $maxCpuPercent = 0.0,
            public float $currentCpuPercent = 0.0,
            public float $availableCpuPercent = 0.0,
            public float $totalCores = 0.0,
            public float $reserveCores = 0.0,
            public float $usableCores = 0.0,
            public float $workerCpuCoreEstimate = 0.0,
            public string $estimateSource = 'unknown',
        ) {}

        /** @param array<array-key, mixed> $details */
        public static function fromDetails(array $details): self {}
    }

    enum EstimateSource: string
    {
        case Measured = 'measured';
        case Config = 'config';
        case Default = 'default';
    }

    enum LimitingFactor: string
    {
        case Cpu = 'cpu';
        case Memory = 'memory';
        case Balanced = 'balanced';
        case Config = 'config';
        case Strategy = 'strategy';
        case Fuse = 'fuse';
        case SystemMetricsUnavailable = 'system_metrics_unavailable';

        public function description(): string {}

        public function isResourceConstrained(): bool {}
    }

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
        public static function fromDetails(array $details): self {}

        public function usedMb(): float {}

        public function freeMb(): float {}
    }

    readonly class MemoryHeadroom
    {
        public function __construct(
            public MemoryScope $scope,
            public float $headroomMb,
            public ?MemoryScopeKind $cappedBy = null,
        ) {}
    }

    readonly class MemoryScope
    {
        public function __construct(
            public MemoryScopeKind $kind,
            public float $limitMb,
            public float $usedMb,
        ) {}

        public function freeMb(): float {}
    }

    enum MemoryScopeKind: string
    {
        case Configured = 'configured';
        case Cgroup = 'cgroup';
        case Host = 'host';
        case Fallback = 'fallback';

        /** @return list<self> */
        public static function byPrecedence(): array {}
    }

    readonly class ResourceEstimate
    {
        public function __construct(
            public float $cpuCoresPerWorker,
            public float $memoryMbPerWorker,
            public EstimateSource $cpuSource,
            public EstimateSource $memorySource,
            public ?int $cpuSampleCount = null,
            public ?int $memorySampleCount = null,
        ) {}

        public static function globalDefault(): self {}

        public static function fromConfig(float $cpuCoresPerWorker, float $memoryMbPerWorker): self {}

        public static function measured(
            float $cpuCoresPerWorker,
            float $memoryMbPerWorker,
            int $cpuSampleCount,
            int $memorySampleCount,
        ): self {}
    }

    readonly class SettlingWorker
    {
        public function __construct(
            public ?int $pid = null,
            public ?float $residentMb = null,
        ) {}
    }

    readonly class WorkerPeakMemory
    {
        public function __construct(
            public float $mb = 0.0,
            public int $workers = 0,
        ) {}

        /** @param non-empty-list<float> $peaksMb */
        public static function fromPeaks(array $peaksMb): self {}
    }
}
