<?php

declare(strict_types=1);

namespace QueueAutoscale\Glue;

use Illuminate\Container\Container;
use Illuminate\Contracts\Foundation\Application;
use QueueAutoscale\Native\Services;

/**
 * The PHP side of `QueueAutoscale\explain()`.
 *
 * @internal
 */
final class Explanation
{
    /** @return array<array-key, mixed> */
    public static function of(?string $connection, ?string $queue): array
    {
        /** @var array<array-key, mixed> */
        return \json_decode(self::json($connection, $queue), true, flags: \JSON_THROW_ON_ERROR);
    }

    public static function json(?string $connection, ?string $queue): string
    {
        $settings = App::settings();
        $workload =
            $connection === null && $queue === null
                ? null
                : ($connection ?? App::defaultConnection()) . ':' . self::groupOf($queue ?? 'default', $settings);

        return Services::explain($settings, App::runsManager(), Minimums::of($settings), $workload, self::artisan());
    }

    /**
     * A queue that is in a group has that group's workers. Any other stands for itself.
     *
     * @param array<array-key, mixed> $settings
     */
    private static function groupOf(string $queue, array $settings): string
    {
        $groups = (new Details($settings))->section('groups');
        foreach (\array_keys($groups->values) as $group) {
            if (\in_array($queue, $groups->section($group)->section('queues')->values, true)) {
                return (string) $group;
            }
        }

        return $queue;
    }

    /** Outside the manager, this app's workers are known by the file that they run. */
    private static function artisan(): ?string
    {
        $app = \class_exists(Container::class, false) ? Container::getInstance() : null;

        return $app instanceof Application ? $app->basePath('artisan') : null;
    }
}
