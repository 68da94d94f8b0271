<?php

declare(strict_types=1);

namespace Tests\Support;

use Symfony\Component\Process\Process;

final class Php
{
    /**
     * A PHP process with the extension under test. Its children do not get the extension.
     *
     * @param list<string|int> $arguments
     * @param array<string, string|int> $env
     */
    public static function process(array $arguments, array $env = []): Process
    {
        $extension = getenv('QUEUE_AUTOSCALE_EXTENSION');

        return new Process([PHP_BINARY, '-d', "extension={$extension}", ...$arguments], env: $env, timeout: 300);
    }

    /**
     * Writes an INI file that loads the extension under test and keeps the shared record in the folder.
     *
     * @param array<string, string|int> $settings more INI settings
     * @return array<string, string> the environment of a PHP process that has them, as its children do
     */
    public static function environment(Folder $folder, array $settings = []): array
    {
        $settings += [
            'extension' => getenv('QUEUE_AUTOSCALE_EXTENSION'),
            'queue_autoscale.record_dir' => $folder->path,
        ];
        $lines = array_map(static fn($name, $value) => "{$name}=\"{$value}\"\n", array_keys($settings), $settings);
        $folder->write(['ini/queue_autoscale.ini' => implode('', $lines)]);

        return ['PHP_INI_SCAN_DIR' => getenv('PHP_INI_SCAN_DIR') . ":{$folder->path}/ini"];
    }
}
