--TEST--
Example 2: the ceiling is the host's, so the engine can take the other queues' workers from it
--FILE--
<?php
require __DIR__ . '/../support/app.inc';

$calculator = calculatorAt(new Host(cores: 8, total: 16384, used: 8192), 60);
[$onHost, $onQueue] = [6, 4];

$ceiling = calculate($calculator, $onHost, resolver()->resolve('redis', 'default'))['final'];
check("this queue's share", $ceiling - ($onHost - $onQueue), 13);
?>
--EXPECT--
ok
