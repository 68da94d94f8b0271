<?php

declare(strict_types=1);

namespace Cbox\LaravelQueueAutoscale\Scaling\Calculators;

use Cbox\LaravelQueueAutoscale\Scaling\DTOs\CapacityCalculationResult;
use Cbox\LaravelQueueAutoscale\Scaling\DTOs\LimitingFactor;
use Cbox\LaravelQueueAutoscale\Scaling\DTOs\ResourceEstimate;
use Cbox\LaravelQueueAutoscale\Scaling\DTOs\SettlingWorker;
use Closure;
use QueueAutoscale\Glue\App;
use QueueAutoscale\Glue\FakedMetrics;
use QueueAutoscale\Glue\Minimums;
use QueueAutoscale\Glue\Shared;
use QueueAutoscale\Native\Calculator;
use ReflectionProperty;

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

    private ?FakedMetrics $fakes = null;

    /** @var (Closure(): list<SettlingWorker>)|null */
    private ?Closure $settlingSource = null;

    /** @var (Closure(): int)|null */
    private ?Closure $hostCounter = null;

    public function calculateMaxWorkers(int $currentWorkers, ResourceEstimate $estimate): CapacityCalculationResult
    {
        $native = $this->native ?? ($this->native = new Calculator());
        $backoff = $this->backoff ?? ($this->backoff = new OomBackoff());
        $settings = App::settings();
        $manager = $this->hostCounter !== null || App::runsManager();

        $stale = $native->isStale();
        if ($stale && !$this->read($native, $settings, $manager)) {
            return self::result($settings, Calculator::fallback());
        }
        $settling = $this->settlingSource === null ? null : Shared::listSettling($this->settlingSource);
        $pids = $settling === null ? null : \array_column($settling, 'pid');
        if ($stale) {
            $backoff->observe($native->oomKills());
            $native->finishRefresh($pids ?? [], \array_column($settling ?? [], 'residentMb'));
        }

        $hostWorkers = $this->hostCounter === null
            ? $currentWorkers
            : \max((int) ($this->hostCounter)(), $currentWorkers);
        $ceiling = $backoff->ceiling($hostWorkers);

        return self::result($settings, $native->calculate(
            $settings,
            $manager,
            $currentWorkers,
            $hostWorkers,
            [
                $estimate->cpuCoresPerWorker,
                $estimate->memoryMbPerWorker,
                $estimate->cpuSource->value,
                $estimate->memorySource->value,
            ],
            Shared::$workloads[$estimate] ?? null,
            $pids,
            $ceiling,
            $ceiling === null ? null : $backoff->holdUntil()?->format(\DATE_ATOM),
        ));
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
        $this->fakes = $this->fakes === null ? null : clone $this->fakes;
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

    /**
     * @param array<array-key, mixed> $settings
     * @mago-expect lint:no-boolean-flag-parameter (a fact about the process, which is passed on)
     */
    private function read(Calculator $native, array $settings, bool $manager): bool
    {
        $metrics = App::fakesMetrics() ? ($this->fakes ??= new FakedMetrics())->read() : null;
        $readable = $native->beginRefresh($settings, $manager, App::runsPackageManager(), $metrics);
        if ($manager && $metrics === null && $native->reviewIsDue()) {
            $native->review($settings, Minimums::of($settings));
        }

        return $readable;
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
