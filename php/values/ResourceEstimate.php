<?php

declare(strict_types=1);

namespace Cbox\LaravelQueueAutoscale\Scaling\DTOs;

use QueueAutoscale\Glue\App;
use QueueAutoscale\Native\Services;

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

    public static function globalDefault(): self
    {
        $settings = App::settings();
        [$cores, $mb] = Services::defaultCost($settings);
        App::logWarnings($settings);

        return new self($cores, $mb, EstimateSource::Default, EstimateSource::Default);
    }

    public static function fromConfig(float $cpuCoresPerWorker, float $memoryMbPerWorker): self
    {
        return new self($cpuCoresPerWorker, $memoryMbPerWorker, EstimateSource::Config, EstimateSource::Config);
    }

    public static function measured(
        float $cpuCoresPerWorker,
        float $memoryMbPerWorker,
        int $cpuSampleCount,
        int $memorySampleCount,
    ): self {
        $source = EstimateSource::Measured;

        return new self($cpuCoresPerWorker, $memoryMbPerWorker, $source, $source, $cpuSampleCount, $memorySampleCount);
    }
}
