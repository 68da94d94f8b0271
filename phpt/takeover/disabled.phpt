--TEST--
With queue_autoscale.enabled=0 nothing is taken over
--INI--
queue_autoscale.enabled=0
--FILE--
<?php
require __DIR__ . '/../support/app.inc';
require __DIR__ . '/../support/composer.inc';

check('no class without the package', array_filter(REPLACED, class_exists(...)), []);
check('nor a value object', class_exists('Cbox\LaravelQueueAutoscale\Scaling\DTOs\ResourceEstimate'), false);

install('4.4.1.0');
checkTakeover(false, 'queue_autoscale.enabled');
Host::container(limit: 1000, usage: 550);
check('explain() still reads the host', QueueAutoscale\explain()['memory']['limit_mb'], 1000.0);
?>
--EXPECT--
ok
