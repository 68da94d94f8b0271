--TEST--
With the package's 4.x line, our classes return its value objects
--FILE--
<?php
require __DIR__ . '/../support/app.inc';
require __DIR__ . '/../support/composer.inc';

install('4.4.1.0');
checkTakeover(true, '4.4.1');
check('the version', QueueAutoscale\status()['package_version'], '4.4.1.0');

Host::container(limit: 1000, usage: 550);
$estimate = resolver()->resolve('redis', 'default');
$result = calculator()->calculateMaxWorkers(1, $estimate);
check('whose they are', array_map(supplier(...), [$estimate, $result, $result->limitingFactor]), ['package', 'package', 'package']);
check('the result', [$result->finalMaxWorkers, $result->limitingFactor->value], [3, 'memory']);
?>
--EXPECT--
ok
