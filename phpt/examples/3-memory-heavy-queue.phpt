--TEST--
Example 3: a queue that declares heavy workers gets a lower ceiling
--FILE--
<?php
require __DIR__ . '/../support/app.inc';

App::resources('video', cpu_cores: 0.5, memory_mb: 2048);
$calculator = calculatorAt(new Host(cores: 8, total: 16384, used: 8192), 60);

$result = calculate($calculator, 6, resolver()->resolve('redis', 'video'));
check('the counts', pick($result, 'by_cpu', 'by_memory', 'final', 'factor'), [9, 8, 8, 'memory']);
?>
--EXPECT--
ok
