<?php

declare(strict_types=1);

namespace App;

use Cbox\LaravelQueueAutoscale\Scaling\Calculators\CapacityCalculator;
use Cbox\LaravelQueueAutoscale\Scaling\DTOs\ResourceEstimate;

/** Makes a machine that runs other things behave as a small container does. */
final class Room
{
    /** Sets `memory_limit_mb` this far above present use, here and for workers that start later. Returns the limit. */
    public static function limitTo(int $roomMb): int
    {
        // A configured limit is set against this cgroup's use, and without one the figure may be the whole host's.
        config(['queue-autoscale.limits.memory_limit_mb' => $roomMb]);
        $capacity = (new CapacityCalculator())->calculateMaxWorkers(0, ResourceEstimate::globalDefault());
        $memory = $capacity->details['memory_details'];
        $usedMb = $memory['used_memory_mb'] - $memory['reclaimable_mb'];
        $limitMb = (int) $usedMb + $roomMb;
        // The margin is a share of the room: a share of the whole limit could be more than the room.
        $marginPercent = 100 - config('queue-autoscale.limits.max_memory_percent');
        $percent = 100 - (($marginPercent * $roomMb) / $limitMb);

        config([
            'queue-autoscale.limits.memory_limit_mb' => $limitMb,
            'queue-autoscale.limits.max_memory_percent' => $percent,
        ]);
        putenv("QUEUE_AUTOSCALE_MEMORY_LIMIT_MB={$limitMb}");
        putenv("EXAMPLE_MAX_MEMORY_PERCENT={$percent}");

        return $limitMb;
    }
}
