<?php

declare(strict_types=1);

namespace QueueAutoscale\Worker;

use Illuminate\Contracts\Foundation\Application;
use QueueAutoscale\Glue\App;
use Throwable;

/**
 * Writes a worker's lines in the app's log.
 *
 * @internal
 */
final class Log
{
    private const STOOD_ASIDE_SECONDS = 600;

    public function __construct(
        private readonly Application $app,
    ) {}

    /** @param string|null $lines JSON, as `Admission` gives it */
    public function write(?string $lines): void
    {
        if ($lines === null) {
            return;
        }
        try {
            /** @var list<array{level: string, message: string, context: array<string, mixed>}> $decoded */
            $decoded = \json_decode($lines, true);
            /** @var mixed $channel */
            $channel = App::settings()['manager']['log_channel'] ?? \getenv('QUEUE_AUTOSCALE_LOG_CHANNEL');
            $log = $this->app->make('log')->channel(\is_string($channel) && $channel !== '' ? $channel : null);
            foreach ($decoded as $line) {
                if ($line['context']['event'] === 'stood_aside' && $this->wasSaidLately($line['message'])) {
                    continue;
                }
                $log->log($line['level'], $line['message'], $line['context']);
            }
        } catch (Throwable) {
            // A log that cannot be written must not stop a job.
            \error_log($lines);
        }
    }

    /** The record rations every other line. Without it, each child of `queue:listen` would warn. */
    private function wasSaidLately(string $message): bool
    {
        $key = 'queue_autoscale:warned:' . \md5((string) \gethostname() . $message);
        try {
            $cache = $this->app->make('cache.store');

            // A store that keeps nothing refuses every key.
            return !$cache->add($key, 1, self::STOOD_ASIDE_SECONDS) && $cache->has($key);
        } catch (Throwable) {
            return false;
        }
    }
}
