--TEST--
Under the package's own manager, a measurement from before a restart gets a first look too
--FILE--
<?php
require __DIR__ . '/../support/manager.inc';

Host::container(limit: 2048, usage: 56);
$_SERVER['argv'][] = 'queue:autoscale';
$manager = new Manager();
$manager->resolver->setMeasuredMemory('redis', 'default', 56.0, 500);
check("another supervisor's is believed", $manager->cycle(0)['final'], 30);

class_alias(Manager::class, 'Cbox\LaravelQueueAutoscale\Manager\AutoscaleManager');
check('laravel-queue-metrics is not', pick($manager->cycle(0), 'final', 'pool_rule'), [1, 'first_look']);
?>
--EXPECT--
ok
