--TEST--
A queue with no worker gets one if an idle worker fits under the limit
--FILE--
<?php
require __DIR__ . '/../support/manager.inc';

$host = Host::container(limit: 1024, usage: 890)->worker(201, 'default', 56)->worker(202, 'default', 56);
$manager = new Manager();
check('though the pool is past its percentage', pick($manager->cycle(2, 'urgent'), 'final', 'pool_rule'), [3, 'empty_queue']);
check('a queue that has workers gets no more', pick($manager->cycle(2), 'final', 'pool_rule'), [2, null]);
check('nor does a second one, once the first has taken the room', [$manager->cycle(2, 'urgent')['final'], $manager->evaluate(3, 'other')['final']], [3, 3]);

$host->cgroup(limit: 1024, usage: 900);
check('not where the default estimate does not fit', $manager->cycle(2, 'urgent')['final'], 2);
App::resources('urgent', memory_mb: 60);
check('but where a declared size does', $manager->cycle(2, 'urgent')['final'], 3);
?>
--EXPECT--
ok
