<?php

declare(strict_types=1);

namespace QueueAutoscale\Glue;

use DateTime;
use DateTimeImmutable;
use Illuminate\Container\Container;
use Illuminate\Foundation\Application;
use Psr\Container\ContainerExceptionInterface;
use QueueAutoscale\Native\Services;

/**
 * The application's settings and clock, or plain PHP's where there is no Laravel.
 *
 * @internal
 */
final class App
{
    /** @var array<string, string>|null */
    private static ?array $dotenv = null;

    /** @return array<array-key, mixed> Everything under `queue-autoscale`. */
    public static function settings(): array
    {
        /** @var mixed $all */
        $all = self::config('queue-autoscale');

        $all = \is_array($all) ? $all : self::settingsByKey();
        self::$dotenv ??= SkippedEnvironment::variables(self::laravel());

        return self::$dotenv ? ['dotenv' => self::$dotenv] + $all : $all;
    }

    public static function laravel(): ?Application
    {
        $app = \class_exists(Container::class, false) ? Container::getInstance() : null;

        return $app instanceof Application ? $app : null;
    }

    public static function defaultConnection(): string
    {
        /** @var mixed $connection */
        $connection = self::config('queue.default');

        return \is_string($connection) ? $connection : 'default';
    }

    private static function config(string $key): mixed
    {
        try {
            return \function_exists('config') ? \config($key) : null;
        } catch (ContainerExceptionInterface) {
            // Laravel's helpers are loaded, but no app has booted.
            return null;
        }
    }

    public static function now(): DateTime|DateTimeImmutable
    {
        $now = \function_exists('now') ? \now() : null;

        return $now instanceof DateTime || $now instanceof DateTimeImmutable ? $now : new DateTimeImmutable();
    }

    /** @param array<array-key, mixed> $settings */
    public static function logWarnings(array $settings): void
    {
        $lines = Services::takeWarnings();
        /** @var list<array{message: string, context: array<string, mixed>}> $decoded */
        $decoded = $lines === null ? [] : \json_decode($lines, true);
        foreach ($decoded as $line) {
            Logger::warn($settings, $line['message'], $line['context']);
        }
    }

    /**
     * For a `config()` that knows only whole keys.
     *
     * @return array<string, mixed>
     */
    private static function settingsByKey(): array
    {
        if (!\function_exists('config')) {
            return [];
        }
        $limits = [];
        foreach (Services::limitKeys() as $key) {
            $limits[$key] = self::config("queue-autoscale.limits.{$key}");
        }

        return [
            'limits' => \array_filter($limits, static fn(mixed $value): bool => $value !== null),
            'queues' => self::config('queue-autoscale.queues'),
            'cluster' => ['enabled' => self::config('queue-autoscale.cluster.enabled')],
            'manager' => ['log_channel' => self::config('queue-autoscale.manager.log_channel')],
        ];
    }
}
