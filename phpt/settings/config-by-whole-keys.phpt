--TEST--
A config() that knows only whole keys serves too
--FILE--
<?php
require __DIR__ . '/../support/check.inc';

function config(string $key): mixed
{
    return [
        'queue-autoscale.limits.max_memory_percent' => '70%',
        'queue-autoscale.queues' => ['video' => ['resources' => ['memory_mb' => 300]]],
    ][$key] ?? null;
}

new Host();
$result = refresh(null, 0, resolver()->resolve('redis', 'video'));
check('what it has, and defaults for the rest', pick($result, 'max_memory_percent', 'worker_memory_mb', 'max_cpu_percent'), [70, 300.0, 85]);
?>
--EXPECT--
ok
