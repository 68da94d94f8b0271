--TEST--
An empty pool with memory for one worker admits one
--FILE--
<?php
require __DIR__ . '/../support/manager.inc';

$host = Host::container(limit: 512, usage: 100)->quota(0.25);
$manager = new Manager();
check('though the CPU formula gives none', pick($manager->cycle(0), 'final', 'pool_rule'), [1, 'empty_pool']);
check('outside a manager the formula stands', refresh(null, 0, defaultCost())['final'], 0);

$host->cgroup(limit: 512, usage: 450);
check('not without the memory', $manager->cycle(0)['final'], 0);

$host->cgroup(limit: 512, usage: 100)->oomKills(1);
check('a hold at 0 does not stop the queue', pick($manager->cycle(0), 'final', 'oom_backoff_ceiling'), [1, 0]);

$host->worker(201, 'default', 56);
check('it keeps that one, and gets no second', $manager->cycle(1)['final'], 1);
?>
--EXPECT--
ok
