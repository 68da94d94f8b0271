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

    /** The manager's closure would read /proc for each worker on each calculation. One reading a cycle is enough. */
    public static bool $listingSettling = false;

    /**
     * @param Closure(): list<SettlingWorker> $source
     * @return list<SettlingWorker>
     */
    public static function listSettling(Closure $source): array
    {
        self::$listingSettling = true;
        try {
            return $source();
        } finally {
            self::$listingSettling = false;
        }
    }
}
