<?php

declare(strict_types=1);

namespace Cbox\LaravelQueueAutoscale\Scaling;

use Cbox\LaravelQueueAutoscale\Scaling\DTOs\EstimateSource;
use Cbox\LaravelQueueAutoscale\Scaling\DTOs\ResourceEstimate;
use QueueAutoscale\Glue\App;
use QueueAutoscale\Glue\Shared;
use QueueAutoscale\Native\Resolver;
use WeakMap;

class ResourceEstimateResolver
{
    /** A string is the state as it was serialised. */
    private Resolver|string|null $native = null;

    public function resolve(string $connection, string $queue): ResourceEstimate
    {
        $settings = App::settings();
        $estimate = self::estimate($settings, $this->native()->resolve($settings, $connection, $queue));
        Shared::$workloads ??= new WeakMap();
        Shared::$workloads[$estimate] = "{$connection}:{$queue}";

        return $estimate;
    }

    public function hostEstimate(): ResourceEstimate
    {
        $settings = App::settings();

        return self::estimate($settings, $this->native()->hostEstimate($settings));
    }

    public function setMeasured(
        string $connection,
        string $queue,
        float $cpuCoresPerWorker,
        float $memoryMbPerWorker,
        int $cpuSampleCount,
        int $memorySampleCount,
    ): void {
        $this->native()->measureCpu($connection, $queue, $cpuCoresPerWorker, $cpuSampleCount);
        $this->native()->measureMemory($connection, $queue, $memoryMbPerWorker, $memorySampleCount);
    }

    public function setMeasuredCpu(string $connection, string $queue, float $cpuCoresPerWorker, int $sampleCount): void
    {
        $this->native()->measureCpu($connection, $queue, $cpuCoresPerWorker, $sampleCount);
    }

    public function setMeasuredMemory(
        string $connection,
        string $queue,
        float $memoryMbPerWorker,
        int $sampleCount,
    ): void {
        $this->native()->measureMemory($connection, $queue, $memoryMbPerWorker, $sampleCount);
    }

    /** @param array<string, list<float>> $peakMbByWorkload */
    public function observeWorkerPeakMemory(array $peakMbByWorkload): void
    {
        $this->native()->observePeaks($peakMbByWorkload);
    }

    public function reset(): void
    {
        $this->native = null;
    }

    public function __clone()
    {
        $this->native = clone $this->native();
    }

    /** @return array<array-key, mixed> */
    public function __serialize(): array
    {
        return ["\0" . self::class . "\0native" => $this->native()->export()] + \get_mangled_object_vars($this);
    }

    private function native(): Resolver
    {
        return $this->native instanceof Resolver ? $this->native : ($this->native = new Resolver($this->native));
    }

    /**
     * @param array<array-key, mixed> $settings
     * @param list{float, float, string, string, ?int, ?int} $figures
     */
    private static function estimate(array $settings, array $figures): ResourceEstimate
    {
        App::logWarnings($settings);
        [$cores, $mb, $cpuSource, $memorySource, $cpuSamples, $memorySamples] = $figures;

        return new ResourceEstimate(
            $cores,
            $mb,
            EstimateSource::from($cpuSource),
            EstimateSource::from($memorySource),
            $cpuSamples,
            $memorySamples,
        );
    }
}
