--TEST--
An endpoint that failed is tried again later
--FILE--
<?php
require __DIR__ . '/../support/ecs.inc';

$ecs = new Ecs('garbled');
check('at first', [refresh()['memory_scope'], array_keys(findings())], ['host', ['ecs_unavailable', 'sized_against_node']]);

$ecs->answer(TASK);
check('once it is well', answered(), ['cgroup', 1792.0, 1.0]);
check('there was one warning', count(App::warnings()), 1);
?>
--EXPECT--
ok
