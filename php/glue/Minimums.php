<?php

declare(strict_types=1);

namespace QueueAutoscale\Glue;

use Cbox\LaravelQueueAutoscale\Contracts\ProfileContract;
use Throwable;

/**
 * The `workers.min` of each queue and group that the config names.
 *
 * @internal
 */
final class Minimums
{
    /**
     * @param array<array-key, mixed> $settings
     * @return array<string, int> By workload.
     */
    public static function of(array $settings): array
    {
        $config = new Details($settings);
        $default = self::minimum($config, 'sla_defaults') ?? 0;
        $minimums = [];
        foreach ([$config->section('queues'), $config->section('groups')] as $entries) {
            foreach (\array_keys($entries->values) as $name) {
                // A glob stands for no one queue.
                if (\strpbrk((string) $name, '*?[') !== false) {
                    continue;
                }
                $entry = $entries->section($name);
                $connection = $entry->text('connection') ?? App::defaultConnection();
                $minimums["{$connection}:{$name}"] =
                    self::minimum($entries, $name) ?? self::minimum($entry, 'overrides') ?? self::minimum(
                        $entry,
                        'profile',
                    ) ?? $default;
            }
        }

        return $minimums;
    }

    /** Under `$key` is an array, or the name of a profile class that gives one. */
    private static function minimum(Details $parent, int|string $key): ?int
    {
        $class = $parent->text($key);
        try {
            $isProfile = $class !== null && \is_subclass_of($class, ProfileContract::class);
            // @mago-expect analysis:unsafe-instantiation (the package makes its profiles in the same way)
            $entry = $isProfile ? new Details((new $class())->resolve()) : $parent->section($key);
        } catch (Throwable) {
            // The package reports a broken profile when it evaluates that queue.
            return null;
        }

        return $entry->section('workers')->int('min');
    }
}
