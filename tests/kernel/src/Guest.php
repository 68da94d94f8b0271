<?php

declare(strict_types=1);

namespace QueueAutoscale\Tests\Kernel;

use RuntimeException;

/** The machine under test. */
final class Guest
{
    public readonly string $standIn;

    public readonly string $extension;

    public function __construct(
        public readonly string $work,
    ) {
        self::refuseOutside();
        // WORK is not cached, so each start from there would read the program from the host again.
        $this->standIn = '/run/stand-in';
        copy("{$work}/stand-in", $this->standIn);
        chmod($this->standIn, 0o755);
        $this->extension = "{$work}/extension.so";
    }

    public static function refuseOutside(): void
    {
        if (!str_contains(file_get_contents('/proc/cmdline'), 'queue_autoscale_guest=')) {
            throw new RuntimeException('This runs only inside the test guest: use tests/kernel/run');
        }
    }

    /** Counted for the whole guest, so that it does not depend on the files that the extension reads. */
    public static function kills(): int
    {
        return self::counter('/proc/vmstat', 'oom_kill');
    }

    public static function idleSeconds(): float
    {
        return (float) explode(' ', file_get_contents('/proc/uptime'))[1];
    }

    /** The same in every process. */
    public static function clock(): float
    {
        return hrtime(as_number: true) / 1e9;
    }

    public static function counter(string $file, string $key): int
    {
        $match = [];
        if (preg_match("/^{$key} (\\d+)$/m", file_get_contents($file), $match) !== 1) {
            throw new RuntimeException("{$file} has no {$key}");
        }

        return (int) $match[1];
    }
}
