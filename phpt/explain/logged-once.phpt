--TEST--
A manager logs each finding once, and other processes log none
--FILE--
<?php
require __DIR__ . '/../support/manager.inc';

Root::of('k8s-quarter-core');
refresh();
check('outside a manager', App::warnings(), []);

$manager = new Manager();
array_map($manager->cycle(...), range(0, 9));
check('in one, over ten cycles', App::warnings(), array_values(findings()));
check('there were two', count(findings()), 2);
?>
--EXPECT--
ok
