--TEST--
A config() that knows only whole keys serves, and one that throws gives the defaults
--FILE--
<?php
require __DIR__ . '/../support/check.inc';

function config(string $key): mixed
{
    return $GLOBALS['booted'] ? ['queue-autoscale.limits.max_memory_percent' => '70%'][$key] ?? null : throw new RuntimeException();
}

new Host();
$booted = false;
check('before the app has booted', refresh()['max_memory_percent'], 85);
$booted = true;
check('afterwards', refresh()['max_memory_percent'], 70);
?>
--EXPECT--
ok
