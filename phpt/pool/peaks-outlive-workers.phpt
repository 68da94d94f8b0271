--TEST--
A watched peak is remembered through recycling and through an empty pool
--FILE--
<?php
require __DIR__ . '/../support/manager.inc';

$host = Host::container(limit: 8192, usage: 500)->worker(201, 'default', 60)->process(301, 201, 340);
$manager = new Manager();
$manager->cycle(1);

$host->end(301);
check('after the child has gone', $manager->cycle(1)['worker_memory_mb'], 400.0);
$host->end(201)->worker(202, 'default', 60, age: 2);
check('after the worker was recycled', $manager->cycle(1)['worker_memory_mb'], 400.0);
$host->end(202);
check('with no worker', $manager->cycle(0)['worker_memory_mb'], 400.0);
check('for that workload only', $manager->estimateMb('other'), 128.0);
?>
--EXPECT--
ok
