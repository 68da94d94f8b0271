--TEST--
A manager prices a worker of unknown size at a third of the limit, until one has booted
--FILE--
<?php
require __DIR__ . '/../support/manager.inc';

$host = Host::container(limit: 1200, usage: 100);
$manager = new Manager();
$manager->resolver->setMeasuredMemory('redis', 'default', 56.0, 500);
$result = $manager->cycle(0);
check('whatever was measured before a restart', pick($result, 'worker_memory_mb', 'final'), [400.0, 2]);
check('and the explanation says why', $result['memory_explanation'], '920MB available of 1.2GB (cgroup), 400MB/worker until one has been measured');

$host->worker(201, 'default', 20, age: 0)->worker(202, 'default', 20, age: 0);
check('no more while they boot', $manager->cycle(2)['final'], 2);

$host->worker(201, 'default', 90)->worker(202, 'default', 80)->cgroup(1200, 270);
check('then a batch', eventually(fn() => $manager->cycle(2)['final'] > 2));
check('at the highest peak of the young', pick($manager->cycle(2), 'worker_memory_mb', 'final'), [90.0, 2 + intdiv(1020 - 270 - 10, 90)]);
?>
--EXPECT--
ok
