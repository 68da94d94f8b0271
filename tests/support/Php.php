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
}
