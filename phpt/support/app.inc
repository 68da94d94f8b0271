<?php

// Stand-ins for the three things that the classes take from Laravel: config(), now() and Log.

namespace {
    require_once __DIR__ . '/check.inc';

    final class App
    {
        /** Everything under `queue-autoscale`. */
        public static array $settings = [];

        /** Seconds since 2026-10-14 12:00 UTC. */
        public static float $clock = 0;

        public static bool $logFails = false;

        public static string $zone = 'UTC';

        /** @var list<array{channel: string, message: string, context: array}> */
        public static array $log = [];

        public static function limits(mixed ...$limits): void
        {
            self::$settings['limits'] = $limits;
        }

        public static function resources(string $queue, mixed ...$resources): void
        {
            self::$settings['queues'][$queue] = ['resources' => $resources];
        }

        /** @return list<string> What was logged since the last call. */
        public static function warnings(): array
        {
            return array_column(array_splice(self::$log, 0), 'message');
        }
    }

    function config(string $key): mixed
    {
        return ['queue-autoscale' => App::$settings, 'queue.default' => 'redis'][$key] ?? null;
    }

    function now(): DateTimeImmutable
    {
        $seconds = sprintf('@%.6F', strtotime('2026-10-14 12:00 UTC') + App::$clock);

        return (new DateTimeImmutable($seconds))->setTimezone(new DateTimeZone(App::$zone));
    }
}

namespace Illuminate\Support\Facades {
    final class Log
    {
        public function __construct(private string $channel) {}

        public static function channel(string $channel): self
        {
            return \App::$logFails ? throw new \RuntimeException('the disk is full') : new self($channel);
        }

        public function warning(string $message, array $context = []): void
        {
            \App::$log[] = ['channel' => $this->channel, 'message' => $message, 'context' => $context];
        }
    }
}
