--TEST--
Classes that an autoloader outside Composer supplies are left alone
--FILE--
<?php
require __DIR__ . '/../support/app.inc';
require __DIR__ . '/../support/composer.inc';

$refuse = fn(string $class) => $class === REPLACED[0] ? throw new DomainException() : null;
spl_autoload_register($refuse);
check('its exception is passed on', thrown(calculator(...)) instanceof DomainException);
spl_autoload_unregister($refuse);

install(false);
check('its class is used', supplier(calculator()), 'package');
$status = QueueAutoscale\status();
check('status() names the class and the file', [$status['active'], mentions($status['reason'], 'CapacityCalculator', 'composer.inc')], [false, true]);
?>
--EXPECT--
ok
