<?php

require __DIR__ . '/app.inc';

/** Alters a fixture, and checks that only the figures named in `$changes` follow. */
function vary(string $fixture, string $claim, Closure $alter, mixed ...$changes): void
{
    $alter(Root::of($fixture));
    check("{$fixture}: {$claim}", reading(), labelled($fixture, ...$changes));
}

function bytes(int $mb): string
{
    return ($mb << 20) . "\n";
}
