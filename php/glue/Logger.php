<?php

declare(strict_types=1);

namespace QueueAutoscale\Glue;

use Illuminate\Support\Facades\Log;
use Throwable;

/**
 * The manager's log channel, or PHP's error log where there is no Laravel.
 *
 * @internal
 */
final class Logger
{
    /**
     * @param array<array-key, mixed> $settings
     * @param array<string, int> $context
     */
    public static function warn(array $settings, string $message, array $context = []): void
    {
        if (!\class_exists(Log::class) || !self::hasLog()) {
            \error_log($context === [] ? $message : $message . ' ' . (string) \json_encode($context));

            return;
        }
        /** @var mixed $channel */
        $channel = $settings['manager']['log_channel'] ?? \getenv('QUEUE_AUTOSCALE_LOG_CHANNEL');
        Log::channel(\is_scalar($channel) && $channel ? (string) $channel : 'stack')->warning($message, $context);
    }

    private static function hasLog(): bool
    {
        try {
            return !\method_exists(Log::class, 'getFacadeRoot') || Log::getFacadeRoot() !== null;
        } catch (Throwable) {
            return false;
        }
    }
}
