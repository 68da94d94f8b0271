<?php

declare(strict_types=1);

namespace QueueAutoscale\Tests\Kernel;

final class HandSized
{
    private const MAX_MEMORY_SHARE = 0.85;

    private const SUPERVISOR_MB = 20;

    /** Page tables, stack and the kernel's own structures. */
    private const PROCESS_MB = 1;

    /** The most workers that can all peak at once, and that at rest stay under max_memory_percent. */
    public static function workers(Settings $settings, float $jobMb, float $otherMb = 0): int
    {
        $limitMb = $settings->number('limit-mb');
        $restingMb = $settings->number('worker-mb') + self::PROCESS_MB;

        return (int) min(
            (($limitMb * self::MAX_MEMORY_SHARE) - self::SUPERVISOR_MB) / $restingMb,
            ($limitMb - self::SUPERVISOR_MB - $otherMb) / ($restingMb + $jobMb),
        );
    }
}
