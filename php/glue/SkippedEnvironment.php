<?php

declare(strict_types=1);

namespace QueueAutoscale\Glue;

use Dotenv\Dotenv;
use Dotenv\Exception\ExceptionInterface;
use Illuminate\Foundation\Application;

/**
 * Laravel skips `.env` once the config is cached. A config file from before 4.4 has not taken our variables from it.
 *
 * @internal
 */
final class SkippedEnvironment
{
    /** @return array<string, string>|null Null until an app has loaded its config. */
    public static function variables(?Application $app): ?array
    {
        if ($app !== null && !$app->bound('config')) {
            return null;
        }
        if (!$app?->configurationIsCached()) {
            return [];
        }
        // As LoadEnvironmentVariables chooses.
        $files = [$app->environmentFile() . '.' . (string) \getenv('APP_ENV'), $app->environmentFile()];
        try {
            $variables = Dotenv::createArrayBacked($app->environmentPath(), $files)->safeLoad();
        } catch (ExceptionInterface) {
            // The file was broken after the config was cached, and Laravel does not mind that.
            return [];
        }
        $isOurs = static fn(string $name): bool => \str_starts_with($name, 'QUEUE_AUTOSCALE_');

        return \array_map(\strval(...), \array_filter($variables, $isOurs, \ARRAY_FILTER_USE_KEY));
    }
}
