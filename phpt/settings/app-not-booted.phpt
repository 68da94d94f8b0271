--TEST--
Where Laravel's helpers are loaded but no app has booted, the defaults apply
--FILE--
<?php
require __DIR__ . '/../support/check.inc';

eval('namespace Psr\Container; interface ContainerExceptionInterface extends \Throwable {}');

function config(string $key): mixed
{
    throw new class extends Exception implements Psr\Container\ContainerExceptionInterface {};
}

new Host();
check('the settings', pick(refresh(null, 0, resolver()->resolve('redis', 'q')), 'max_memory_percent', 'worker_memory_mb'), [85, 128.0]);
check('the report', QueueAutoscale\explain(queue: 'q')['ceiling']['workload'], 'default:q');
?>
--EXPECT--
ok
