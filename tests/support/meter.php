<?php

declare(strict_types=1);

// meter.php PID PEAK_FILE USAGE_FILE...
//
// Plays the kernel's part for a cgroup that holds one process and its descendants.
// It keeps the usage files at their private memory, and the peak file at the most that it has seen.

/** A process may end at any moment. */
set_error_handler(static fn(): bool => true, E_WARNING | E_NOTICE);

function private_bytes(string $pid): int
{
    $match = [];
    preg_match('/^RssAnon:\s+(\d+)/m', (string) file_get_contents("/proc/{$pid}/status"), $match);
    $children = preg_split(
        '/ /',
        (string) file_get_contents("/proc/{$pid}/task/{$pid}/children"),
        flags: PREG_SPLIT_NO_EMPTY,
    );

    return ((int) ($match[1] ?? 0) << 10) + array_sum(array_map(private_bytes(...), $children));
}

/** In place and at one width, for readers that keep the file open. */
function overwrite(mixed $file, int $bytes): void
{
    rewind($file);
    fwrite($file, sprintf("%015d\n", $bytes));
}

$peakFile = fopen($argv[2], 'c');
$usageFiles = array_map(static fn(string $path) => fopen($path, 'c'), array_slice($argv, 3));
$pid = $argv[1];

for ($peak = 0; is_dir("/proc/{$pid}"); clearstatcache()) {
    $bytes = private_bytes($pid);
    array_walk($usageFiles, static fn($file) => overwrite($file, $bytes));
    overwrite($peakFile, $peak = max($peak, $bytes));
    usleep(5000);
}
