--TEST--
A manager with only the default estimate looks at one worker before it admits a batch
--FILE--
<?php
require __DIR__ . '/../support/manager.inc';

$host = Host::container(limit: 4096, usage: 100);
$manager = new Manager();
$result = $manager->cycle(0);
check('one at first', pick($result, 'final', 'pool_rule'), [1, 'first_look']);
check('and the explanation says why', mentions($result['memory_explanation'], 'first worker'));

$host->worker(201, 'default', 20, age: 0);
check('no more while it boots', $manager->cycle(1)['final'], 1);

$host->worker(201, 'default', 260, age: 3)->cgroup(4096, 360);
check('then a batch', eventually(fn() => $manager->cycle(1)['final'] > 1));
check('at the cost that was seen', pick($manager->cycle(1), 'worker_memory_mb', 'final', 'pool_rule'), [260.0, 1 + intdiv(3481 - 360, 260), null]);
?>
--EXPECT--
ok
