<?php

declare(strict_types=1);

namespace App;

use Illuminate\Filesystem\Filesystem;
use PDO;

/** The folder for all that a run writes: EXAMPLE_STORAGE, or a temporary one that the first process's workers inherit. */
final class Storage
{
    private const VARIABLE = 'EXAMPLE_STORAGE';

    private const TABLES = <<<'SQL'
        create table if not exists jobs (
            id integer primary key autoincrement, queue text, payload text, attempts integer,
            reserved_at integer, available_at integer, created_at integer
        );
        create table if not exists failed_jobs (
            id integer primary key, connection text, queue text, payload text, exception text, failed_at text
        );
        SQL;

    public static function path(): string
    {
        $path = getenv(self::VARIABLE) ?: self::temporary();
        if (!is_dir("{$path}/framework")) {
            $files = new Filesystem();
            $files->makeDirectory("{$path}/cache", 0o700, recursive: true, force: true);
            (new PDO("sqlite:{$path}/queue.sqlite"))->exec(self::TABLES);
            // Made last: its presence marks the folder as complete.
            $files->makeDirectory("{$path}/framework", force: true);
        }

        return $path;
    }

    private static function temporary(): string
    {
        $path = sys_get_temp_dir() . '/queue-autoscale-example-' . bin2hex(random_bytes(6));
        register_shutdown_function(static fn(): bool => (new Filesystem())->deleteDirectory($path));

        putenv(self::VARIABLE . "={$path}");
        // Symfony's Process passes on only what is in $_ENV or $_SERVER.
        $_ENV[self::VARIABLE] = $path;

        return $path;
    }
}
