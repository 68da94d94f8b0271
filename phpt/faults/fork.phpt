--TEST--
A fork can size with the objects that it inherited, and has none of its parent's workers
--EXTENSIONS--
pcntl
--FILE--
<?php
require __DIR__ . '/../support/manager.inc';
require __DIR__ . '/../support/fork.inc';
require __DIR__ . '/../support/Child.inc';

$worker = new Child('default');
$manager = new Manager();
$manager->resolver->setMeasuredCpu('redis', 'default', 0.5, 3);
$limit = $manager->cycle(1)['total_memory_mb'];
$view = fn() => [...pick($manager->cycle(1), 'total_memory_mb', 'worker_cpu_core_estimate'), liveWorkers()];

check('in the fork', inFork(fn() => null, $view), [0, [$limit, 0.5, []]]);
check('in the parent afterwards', $view(), [$limit, 0.5, ['redis:default' => 1]]);

$worker->dismiss();
$worker->reap();
?>
--EXPECT--
ok
