<?php

declare(strict_types=1);

namespace QueueAutoscale\Glue;

use Cbox\LaravelQueueAutoscale\Scaling\DTOs\CapacityCalculationResult;
use Illuminate\Console\Command;
use Symfony\Component\Console\Output\OutputInterface;
use Throwable;

/**
 * The package's `queue:autoscale`, where this process runs it.
 *
 * @internal
 */
final class ManagerCommand
{
    private const NAME = 'queue:autoscale';

    public static function isRunning(): bool
    {
        // @mago-expect analysis:redundant-cast (an app may have put anything there)
        $isOnCommandLine = \PHP_SAPI === 'cli' && \in_array(self::NAME, (array) ($_SERVER['argv'] ?? []), true);

        return $isOnCommandLine || self::caller() !== null;
    }

    /** The package prints no breakdown of a cluster's heartbeat. */
    public static function explainHeartbeat(CapacityCalculationResult $result): void
    {
        $output = self::caller()?->getOutput();
        if (!$output?->isVeryVerbose()) {
            return;
        }
        $details = \array_diff_key($result->getFormattedDetails(), ['Config Limit' => true]);
        try {
            foreach ($details as $label => $text) {
                $output->writeln("  {$label}: {$text}", OutputInterface::OUTPUT_RAW);
            }
        } catch (Throwable $failure) {
            \error_log($failure->getMessage());
        }
    }

    /** `Artisan::call()` leaves no trace but the stack. */
    private static function caller(): ?Command
    {
        /** @var list<array{object?: object}> $frames */
        $frames = \class_exists(Command::class, false)
            ? \debug_backtrace(\DEBUG_BACKTRACE_PROVIDE_OBJECT | \DEBUG_BACKTRACE_IGNORE_ARGS)
            : [];
        foreach ($frames as $frame) {
            $object = $frame['object'] ?? null;
            if ($object instanceof Command && $object->getName() === self::NAME) {
                return $object;
            }
        }

        return null;
    }
}
