<?php

declare(strict_types=1);

namespace QueueAutoscale\Glue;

use DateTime;
use DateTimeImmutable;
use Illuminate\Console\Command;
use Illuminate\Container\Container;
use Illuminate\Foundation\Application;
use Psr\Container\ContainerExceptionInterface;
use QueueAutoscale\Native\Services;
use Throwable;

/**
 * The application's settings and clock, or plain PHP's where there is no Laravel.
 *
 * @internal
 */
final class App
{
    private const MANAGER_COMMAND = 'queue:autoscale';

    /** @var array<string, string>|null */
    private static ?array $dotenv = null;

    /** @return array<array-key, mixed> Everything under `queue-autoscale`. */
    public static function settings(): array
    {
        /** @var mixed $all */
        $all = self::config('queue-autoscale');

        $all = \is_array($all) ? $all : self::settingsByKey();
        $dotenv = self::$dotenv ??= SkippedEnvironment::variables(self::laravel());

        return $dotenv ? ['dotenv' => $dotenv] + $all : $all;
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

    public static function runsManager(): bool
    {
        // @mago-expect analysis:redundant-cast (an app may have put anything there)
        return (
            \PHP_SAPI === 'cli' && \in_array(self::MANAGER_COMMAND, (array) ($_SERVER['argv'] ?? []), true)
            || self::managerCommand() !== null
        );
    }

    /** The manager's command, if we were called from it. `Artisan::call()` leaves no other trace. */
    public static function managerCommand(): ?Command
    {
        $frames = \class_exists(Command::class, false)
            ? \debug_backtrace(\DEBUG_BACKTRACE_PROVIDE_OBJECT | \DEBUG_BACKTRACE_IGNORE_ARGS)
            : [];
        /** @var mixed $object */
        foreach (\array_column($frames, 'object') as $object) {
            if ($object instanceof Command && $object->getName() === self::MANAGER_COMMAND) {
                return $object;
            }
        }

        return null;
    }

    /** @param array<array-key, mixed> $settings */
    public static function logWarnings(array $settings): void
    {
        foreach (Services::takeWarnings() ?? [] as [$code, $message]) {
            try {
                Logger::warn($settings, $message, ['finding' => $code]);
            } catch (Throwable) {
                \error_log($message);
            }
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
