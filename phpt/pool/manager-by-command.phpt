--TEST--
A process that runs queue:autoscale is a manager, though it supplies no counter
--ARGS--
queue:autoscale
--FILE--
<?php
require __DIR__ . '/../support/app.inc';

Host::container(limit: 4096, usage: 100);

check('it starts with one', pick(refresh(null, 0, resolver()->resolve('redis', 'default')), 'final', 'pool_rule'), [1, 'first_look']);
?>
--EXPECT--
ok
