<?php

declare(strict_types=1);

namespace QueueAutoscale\Glue;

use Illuminate\Support\Facades\Log;
use Throwable;

/**
 * The manager's log channel, or PHP's error log where there is no Laravel or that channel fails.
 *
 * @internal
 */
final class Logger
{
    /**
     * @param array<array-key, mixed> $settings
     * @param array<string, mixed> $context
     */
    public static function warn(array $settings, string $message, array $context = []): void
    {
        self::write($settings, 'warning', $message, $context);
    }

    /**
     * @param array<array-key, mixed> $settings
     * @param array<string, mixed> $context
     */
    public static function info(array $settings, string $message, array $context): void
    {
        self::write($settings, 'info', $message, $context);
    }

    /**
     * @param array<array-key, mixed> $settings
     * @param 'info'|'warning' $level
     * @param array<string, mixed> $context
     */
    private static function write(array $settings, string $level, string $message, array $context): void
    {
        /** @var mixed $channel */
        $channel = $settings['manager']['log_channel'] ?? \getenv('QUEUE_AUTOSCALE_LOG_CHANNEL');
        try {
            $log = Log::channel(\is_scalar($channel) && $channel ? (string) $channel : 'stack');
            $level === 'info' ? $log->info($message, $context) : $log->warning($message, $context);
        } catch (Throwable) {
            \error_log($context === [] ? $message : $message . ' ' . (string) \json_encode($context));
        }
    }
}
