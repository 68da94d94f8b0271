--TEST--
A process that runs queue:autoscale is a manager, though it supplies no counter
--ARGS--
queue:autoscale
--FILE--
<?php
require __DIR__ . '/../support/app.inc';

Host::container(limit: 4096, usage: 100);

check('it starts with care', pick(refresh(null, 0, resolver()->resolve('redis', 'default')), 'final', 'worker_memory_mb'), [6, 512.0]);
?>
--EXPECT--
ok
