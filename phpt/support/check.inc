<?php

// What every test needs. A test prints "ok" as it ends, if it made a check and none failed.

require __DIR__ . '/Root.inc';
require __DIR__ . '/Host.inc';
require __DIR__ . '/sizing.inc';

array_map(putenv(...), ['ECS_CONTAINER_METADATA_URI_V4', 'QUEUE_AUTOSCALE_MEMORY_LIMIT_MB', 'QUEUE_AUTOSCALE_OOM_BACKOFF_SECONDS', 'QUEUE_AUTOSCALE_LOG_CHANNEL']);

final class Checks
{
    public static ?bool $passed = null;
}

register_shutdown_function(function (int $pid) {
    echo getmypid() === $pid && Checks::$passed ? "ok\n" : '';
}, getmypid());

/** Types and the order of keys count. Floats may differ by rounding. */
function check(string $claim, mixed $actual, mixed $expected = true): void
{
    $same = same($actual, $expected);
    Checks::$passed = $same && Checks::$passed !== false;
    if (!$same) {
        $show = fn($value) => preg_replace('/\s+/', ' ', var_export($value, true));
        echo "FAILED: {$claim}\n  expected {$show($expected)}\n  but got  {$show($actual)}\n";
    }
}

function same(mixed $a, mixed $b): bool
{
    if (is_array($a) && is_array($b)) {
        return array_keys($a) === array_keys($b) && !in_array(false, array_map(same(...), $a, $b), true);
    }

    return $a === $b || is_float($a) && is_float($b) && abs($a - $b) < 1e-9;
}

function pick(array $array, string ...$keys): array
{
    return array_map(fn($key) => $array[$key], $keys);
}

function mentions(string $text, string ...$words): bool
{
    return array_filter($words, fn($word) => !str_contains($text, $word)) === [];
}

function thrown(Closure $work): ?Throwable
{
    try {
        $work();
    } catch (Throwable $thrown) {
        return $thrown;
    }

    return null;
}

/** For what happens on the extension's own clock, which no test can move. */
function eventually(Closure $condition): bool
{
    for ($deadline = time() + 45; time() < $deadline; usleep(100_000)) {
        if ($condition()) {
            return true;
        }
    }

    return false;
}
