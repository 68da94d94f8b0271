--TEST--
Example 1: on a busy VM, CPU is the limiting factor
--FILE--
<?php
require __DIR__ . '/../support/app.inc';

$result = calculate(calculatorAt(new Host(cores: 8, total: 16384, used: 8192), 60), 6);

check('the counts', pick($result, 'by_cpu', 'by_memory', 'final', 'factor'), [15, 50, 15, 'cpu']);
check('the working', pick($result, 'available_cpu_percent', 'usable_cores', 'memory_scope', 'headroom_mb'), [25.0, 7.8, 'host', 5734.4]);
?>
--EXPECT--
ok
