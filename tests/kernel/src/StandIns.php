<?php

declare(strict_types=1);

namespace QueueAutoscale\Tests\Kernel;

use Closure;

/** Runs a pool of stand-in workers, which never lack a job and never have the extension. */
final class StandIns
{
    /** Demand rises just before a cycle, so that the cycle sees it. */
    private const NOTICE_SECONDS = 0.2;

    /** @param ?Closure(Container): void $whileQuiet */
    public static function run(Trial $trial, int $mostWorkers = PHP_INT_MAX, ?Closure $whileQuiet = null): Outcome
    {
        return $trial->run(static function (Container $container) use ($trial, $mostWorkers, $whileQuiet): int {
            $settings = $trial->settings;
            $demand = static fn(string $setting): array => ['default' => min($settings->count($setting), $mostWorkers)];

            $container->start($demand($settings->number('quiet-seconds') > 0 ? 'quiet-workers' : 'wanted-workers'));
            $whileQuiet?->__invoke($container);
            $container->runUntil($settings->number('quiet-seconds') - self::NOTICE_SECONDS);
            $trial->want($demand('wanted-workers'));
            $container->runUntil($settings->number('seconds'));

            return count($trial->journal->read('finished'));
        });
    }
}
