<?php

declare(strict_types=1);

// php benches/compare.php EXTENSION APP
//
// Times the public classes with and without the extension, in a Laravel app that has the package at 4.4 or later.
// The second table has the same classes with no app booted: a plain config() function stands in for Laravel's.
// A cycle is "QUEUES x WORKERS". Silent workers lack the extension; reporting ones hold a seat in its record.

const TURNS = 3;

const HEADER = "| Microseconds | Package | Extension | Speed-up |\n|---|--:|--:|--:|\n";

/** @param list<string> $arguments */
function php(array $arguments): string
{
    $process = proc_open([PHP_BINARY, ...$arguments], [1 => ['pipe', 'w']], $pipes);
    $output = (string) stream_get_contents($pipes[1]);

    return proc_close($process) === 0 ? $output : throw new RuntimeException("PHP failed: {$output}");
}

/** @param non-empty-list<float|int> $values */
function median(array $values): float
{
    sort($values);

    return $values[intdiv(count($values), 2)];
}

/** @param list<string> $scenario */
function compare(string $extension, string $app, array $scenario): void
{
    $times = [];
    // The two sides take turns, so that a change in the machine's load falls on both.
    for ($turn = 0; $turn < (2 * TURNS); $turn++) {
        $options = ["-dextension={$extension}", '-dqueue_autoscale.enabled=' . ($turn % 2)];
        $output = php([...$options, __DIR__ . '/measure.php', $extension, $app, ...$scenario]);
        foreach (json_decode($output, true, flags: JSON_THROW_ON_ERROR) as $name => $microseconds) {
            $times[$name][$turn % 2][] = $microseconds;
        }
    }
    foreach ($times as $name => $sides) {
        [$package, $ours] = array_map(median(...), $sides);
        printf(
            "| %s | %s | %s | %.1fx |\n",
            $name,
            number_format($package, 1),
            number_format($ours, 1),
            $package / $ours,
        );
    }
}

function unused(string $extension): void
{
    $probe = 'preg_match("/^Anonymous: +(\d+)/m", file_get_contents("/proc/self/smaps_rollup"), $kb); echo $kb[1];';
    $run = static function (string ...$options) use ($probe): array {
        $start = hrtime(true);
        $kb = (int) php(['-n', ...$options, '-r', $probe]);

        return [(hrtime(true) - $start) / 1e6, $kb];
    };
    $added = [];
    for ($pair = 0; $pair < 400; $pair++) {
        [$without, $with] = [$run(), $run("-dextension={$extension}")];
        $added[] = [$with[0] - $without[0], $with[1] - $without[1]];
    }
    [$ms, $kb] = [median(array_column($added, 0)), median(array_column($added, 1))];
    printf("\nLoaded and never used: %.2f ms and %d KB of private memory more.\n", $ms, $kb);
}

if (count($argv) !== 3) {
    fwrite(STDERR, "usage: php benches/compare.php EXTENSION APP\n");
    exit(2);
}
[, $extension, $app] = $argv;

echo "In Laravel\n\n", HEADER;
compare($extension, $app, ['laravel']);
foreach (['silent' => ['1', '10', '100'], 'reporting' => ['1', '10']] as $kind => $queueCounts) {
    foreach (['10', '100'] as $workers) {
        foreach ($queueCounts as $queues) {
            compare($extension, $app, ['laravel', $kind, $queues, $workers]);
        }
    }
}
compare($extension, $app, ['laravel', 'silent', '10', '1000']);

echo "\nWithout Laravel\n\n", HEADER;
compare($extension, $app, ['plain']);
compare($extension, $app, ['plain', 'silent', '1', '10']);
compare($extension, $app, ['plain', 'reporting', '1', '10']);
unused($extension);
