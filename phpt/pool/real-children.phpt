--TEST--
Real children are watched through /proc, and left for their parent to reap
--FILE--
<?php
require __DIR__ . '/../support/manager.inc';
require __DIR__ . '/../support/Child.inc';

check('none at first', liveWorkers(), []);
$children = [new Child('heavy', mb: 200), new Child('light'), new Child('light')];

check('the workers', liveWorkers(), ['redis:heavy' => 1, 'redis:light' => 2]);
check('the cost of the heavy one', (new Manager())->estimateMb('heavy') > 200);

array_map(fn($child) => $child->dismiss(), $children);
check('they are seen to go', eventually(fn() => refresh() && liveWorkers() === []));
check('with their exit codes intact', array_map(fn($child) => $child->reap(), $children), [0, 0, 0]);
?>
--EXPECT--
ok
