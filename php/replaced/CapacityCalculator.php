<?php

declare(strict_types=1);

namespace Cbox\LaravelQueueAutoscale\Scaling\Calculators;

use Cbox\LaravelQueueAutoscale\Scaling\DTOs\CapacityCalculationResult;
use Cbox\LaravelQueueAutoscale\Scaling\DTOs\LimitingFactor;
use Cbox\LaravelQueueAutoscale\Scaling\DTOs\ResourceEstimate;
use Cbox\LaravelQueueAutoscale\Scaling\DTOs\SettlingWorker;
use Closure;
use QueueAutoscale\Glue\App;
use QueueAutoscale\Glue\ManagerCommand;
use QueueAutoscale\Glue\ManagerLog;
use QueueAutoscale\Glue\Minimums;
use QueueAutoscale\Glue\OverriddenMetrics;
use QueueAutoscale\Glue\Shared;
use QueueAutoscale\Native\Calculator;
use ReflectionProperty;
use Throwable;

/**
 * State is made on first use, because subclasses and mocks call no constructor.
 *
 * @mago-expect lint:cyclomatic-complexity (each such check counts as a branch)
 */
class CapacityCalculator
{
    private static ?bool $factorIsText = null;

    private ?Calculator $native = null;

    private ?OomBackoff $backoff = null;

    private ?OverriddenMetrics $metrics = null;

    /** @var (Closure(): list<SettlingWorker>)|null */
    private ?Closure $settlingSource = null;

    /** @var (Closure(): int)|null */
    private ?Closure $hostCounter = null;

    public function calculateMaxWorkers(int $currentWorkers, ResourceEstimate $estimate): CapacityCalculationResult
    {
        $native = $this->native ?? ($this->native = new Calculator());
        $backoff = $this->backoff ?? ($this->backoff = new OomBackoff());
        $settings = App::settings();

        $stale = $native->isStale();
        if ($stale && !$this->read($native)) {
            return self::result($settings, $native->fallback($currentWorkers));
        }
        $settling = match (true) {
            $this->settlingSource === null => null,
            $stale => ($this->settlingSource)(),
            default => Shared::withoutResident($this->settlingSource),
        };
        $hostWorkers = $this->hostCounter === null ? null : \max((int) ($this->hostCounter)(), $currentWorkers);
        if ($stale) {
            $backoff->observe($native->oomKills());
            self::beginCycle($native, $settings, $hostWorkers ?? $currentWorkers, $settling ?? []);
        }

        $hold = $backoff->ceiling($hostWorkers ?? $currentWorkers);
        $cost = [
            $estimate->cpuCoresPerWorker,
            $estimate->memoryMbPerWorker,
            $estimate->cpuSource->value,
            $estimate->memorySource->value,
        ];
        $result = self::result($settings, $native->calculate($settings, $currentWorkers, $cost, [
            'workload' => Shared::$workloads[$estimate] ?? null,
            'host_workers' => $hostWorkers,
            'settling' => $settling === null ? null : \array_column($settling, 'pid'),
            'hold' => $hold,
            'hold_until' => $hold === null ? null : $backoff->holdUntil()?->format(\DATE_ATOM),
        ]));
        // @mago-expect analysis:mixed-operand (the package casts it in the same way)
        if ($stale && ($settings['cluster']['enabled'] ?? false)) {
            ManagerCommand::explainHeartbeat($result);
        }

        return $result;
    }

    public function invalidateCache(): void
    {
        ($this->native ??= new Calculator())->invalidate();
    }

    /** @param (Closure(): list<SettlingWorker>)|null $source */
    public function trackSettlingWorkersWith(?Closure $source): void
    {
        $this->settlingSource = $source;
    }

    /** @param (Closure(): int)|null $counter */
    public function countHostWorkersWith(?Closure $counter): void
    {
        $this->hostCounter = $counter;
    }

    public function __clone()
    {
        $this->native = $this->native === null ? null : clone $this->native;
        $this->backoff = $this->backoff === null ? null : clone $this->backoff;
        $this->metrics = $this->metrics === null ? null : clone $this->metrics;
    }

    /**
     * A reading is of this process and this moment, so it is left out.
     *
     * @return array<array-key, mixed>
     */
    public function __serialize(): array
    {
        return \array_filter(
            \get_mangled_object_vars($this),
            static fn(mixed $value): bool => !$value instanceof Calculator,
        );
    }

    private function read(Calculator $native): bool
    {
        // A source can have been overridden only if this class is loaded.
        $metrics = \class_exists('Cbox\SystemMetrics\Config\SystemMetricsConfig', false)
            ? ($this->metrics ??= new OverriddenMetrics())->read()
            : [];
        $manages = $this->hostCounter !== null || ManagerCommand::isRunning();

        return $native->read($manages, $metrics, $manages ? App::laravel()?->basePath() : null);
    }

    /**
     * @param array<array-key, mixed> $settings
     * @param list<SettlingWorker> $settling
     */
    private static function beginCycle(Calculator $native, array $settings, int $hostWorkers, array $settling): void
    {
        $pids = \array_column($settling, 'pid');
        $native->beginCycle($settings, $hostWorkers, $pids, \array_column($settling, 'residentMb'));
        try {
            if ($native->reviewIsDue()) {
                $native->review($settings, Minimums::of($settings));
                ManagerLog::started($settings);
            }
        } catch (Throwable $failure) {
            // Both are only advice.
            \error_log("queue_autoscale could not review the pool: {$failure->getMessage()}");
        }
    }

    /**
     * @param array<array-key, mixed> $settings
     * @param list{int, int, int, string, array<string, mixed>} $figures
     */
    private static function result(array $settings, array $figures): CapacityCalculationResult
    {
        App::logWarnings($settings);
        [$byCpu, $byMemory, $final, $factor, $details] = $figures;
        // In 3.11 the limiting factor is a string.
        self::$factorIsText ??=
            (string) (new ReflectionProperty(CapacityCalculationResult::class, 'limitingFactor'))->getType()
            === 'string';
        $factor = self::$factorIsText ? $factor : LimitingFactor::from($factor);

        // @mago-expect analysis:possibly-invalid-argument (the analyser sees only the 4.4 class)
        return new CapacityCalculationResult($byCpu, $byMemory, \PHP_INT_MAX, $final, $factor, $details);
    }
}
