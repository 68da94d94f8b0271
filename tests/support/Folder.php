<?php

declare(strict_types=1);

namespace Tests\Support;

use Illuminate\Filesystem\Filesystem;

/** A temporary folder that goes when the object does. */
final readonly class Folder
{
    public string $path;

    public function __construct()
    {
        $this->path = sys_get_temp_dir() . '/queue-autoscale-test-' . bin2hex(random_bytes(6));
        mkdir($this->path);
    }

    public function __destruct()
    {
        (new Filesystem())->deleteDirectory($this->path);
    }

    /** @param array<string, string> $files contents by relative path */
    public function write(array $files): void
    {
        foreach ($files as $name => $contents) {
            (new Filesystem())->ensureDirectoryExists(dirname("{$this->path}/{$name}"));
            file_put_contents("{$this->path}/{$name}", $contents);
        }
    }
}
