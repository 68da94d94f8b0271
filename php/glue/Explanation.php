<?php

declare(strict_types=1);

namespace QueueAutoscale\Glue;

use QueueAutoscale\Native\Report;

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
        return \json_decode(self::report($connection, $queue)->json(), true, flags: \JSON_THROW_ON_ERROR);
    }

    public static function report(?string $connection = null, ?string $queue = null): Report
    {
        $settings = App::settings();
        $workload =
            $connection === null && $queue === null
                ? null
                : ($connection ?? App::defaultConnection()) . ':' . self::groupOf($queue ?? 'default', $settings);

        return new Report($settings, ManagerCommand::isRunning(), Minimums::of($settings), $workload, App::laravel()?->basePath());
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
}
