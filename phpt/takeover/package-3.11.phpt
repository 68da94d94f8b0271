--TEST--
With the package's 3.11 line, the limiting factor is a string
--FILE--
<?php
require __DIR__ . '/../support/app.inc';
require __DIR__ . '/../support/composer.inc';

install('3.11.1.0', factorType: 'string');
checkTakeover(true, '3.11.1');

Host::container(limit: 1000, usage: 550);
$estimate = resolver()->resolve('redis', 'default');
$result = calculator()->calculateMaxWorkers(1, $estimate);
check('the result', [supplier($result), $result->finalMaxWorkers, $result->limitingFactor], ['package', 3, 'memory']);
check('no value object of ours is added to it', enum_exists('Cbox\LaravelQueueAutoscale\Scaling\DTOs\LimitingFactor'), false);

new Root();
check('the fallback', calculator()->calculateMaxWorkers(1, $estimate)->limitingFactor, 'system_metrics_unavailable');
?>
--EXPECT--
ok
