<?php

declare(strict_types=1);

namespace App;

use Illuminate\Filesystem\Filesystem;

/** A temporary folder for all that a run writes. The first process makes it, and its workers inherit it. */
final class Storage
{
    private const VARIABLE = 'EXAMPLE_STORAGE';

    public static function path(): string
    {
        return getenv(self::VARIABLE) ?: self::create();
    }

    private static function create(): string
    {
        $path = sys_get_temp_dir() . '/queue-autoscale-example-' . bin2hex(random_bytes(6));
        mkdir("{$path}/cache", permissions: 0o700, recursive: true);
        touch("{$path}/queue.sqlite");
        register_shutdown_function(static fn(): bool => (new Filesystem())->deleteDirectory($path));

        putenv(self::VARIABLE . "={$path}");
        // Symfony's Process passes on only what is in $_ENV or $_SERVER.
        $_ENV[self::VARIABLE] = $path;

        return $path;
    }
}
