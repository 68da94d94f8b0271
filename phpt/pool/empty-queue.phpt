--TEST--
A remembered peak does not keep a queue from its first worker
--FILE--
<?php
require __DIR__ . '/../support/manager.inc';

$host = Host::container(limit: 1024, usage: 200)->worker(201, 'default', 56)->worker(202, 'reports', 56, peak: 720);
$manager = new Manager();
$manager->cycle(2, 'reports');

$host->end(202)->cgroup(limit: 1024, usage: 400);
check('beside a queue at its minimum', pick($manager->cycle(1, 'reports'), 'final', 'pool_rule'), [2, 'empty_queue']);

$host->worker(203, 'default', 56);
check('but it waits for a pool that may shrink', $manager->cycle(2, 'reports')['final'], 2);

$host->cgroup(limit: 1024, usage: 216);
check('and starts once the peak fits under the limit', $manager->cycle(2, 'reports')['final'], 3);
?>
--EXPECT--
ok
