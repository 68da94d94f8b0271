<?php

declare(strict_types=1);

namespace QueueAutoscale\Glue;

use Cbox\LaravelQueueAutoscale\Scaling\DTOs\ResourceEstimate;
use Cbox\LaravelQueueAutoscale\Scaling\DTOs\SettlingWorker;
use Closure;
use WeakMap;

/**
 * What the replaced classes must tell each other, and the package's signatures have no room for.
 *
 * @internal
 */
final class Shared
{
    /** @var WeakMap<ResourceEstimate, string>|null The workload that each estimate was resolved for. */
    public static ?WeakMap $workloads = null;

    /** The manager's closure would read /proc for each worker on each calculation, and only a new reading uses that. */
    public static bool $skipsResident = false;

    /**
     * @param Closure(): list<SettlingWorker> $source
     * @return list<SettlingWorker>
     */
    public static function withoutResident(Closure $source): array
    {
        self::$skipsResident = true;
        try {
            return $source();
        } finally {
            self::$skipsResident = false;
        }
    }
}
