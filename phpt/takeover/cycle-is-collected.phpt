--TEST--
A manager and the calculator that holds its closures are collected together
--FILE--
<?php
require __DIR__ . '/../support/manager.inc';

new Host();
$manager = new Manager();
$manager->calculator->trackSettlingWorkersWith((fn() => array_fill(0, $this->workers, settling(1, 1)))->bindTo($manager, $manager));
$manager->cycle(2);
$references = array_map(WeakReference::create(...), [$manager, $manager->calculator, $manager->resolver]);
$alive = fn() => count(array_filter($references, fn($reference) => $reference->get() !== null));

unset($manager);
check('the cycle keeps them', $alive(), 3);
gc_collect_cycles();
check('until it is collected', $alive(), 0);
check('and the next calculator works', refresh()['memory_scope'], 'host');
?>
--EXPECT--
ok
