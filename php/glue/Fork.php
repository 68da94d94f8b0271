<?php

declare(strict_types=1);

namespace QueueAutoscale\Glue;

use Cbox\LaravelQueueAutoscale\Scaling\Calculators\CapacityCalculator;
use Composer\Autoload\ClassLoader;

/**
 * A fork of the package under another name keeps the namespace, and so its own classes.
 *
 * @internal
 */
final class Fork
{
    public static function calculatorFile(): ?string
    {
        foreach (\class_exists(ClassLoader::class, false) ? ClassLoader::getRegisteredLoaders() : [] as $loader) {
            $file = $loader->findFile(CapacityCalculator::class);
            if ($file !== false) {
                return $file;
            }
        }

        return null;
    }
}
