--TEST--
Example 4: a saturated host adds no worker and takes none away
--FILE--
<?php
require __DIR__ . '/../support/app.inc';

$result = calculate(calculatorAt(new Host(), 90), 6);

check('the counts', pick($result, 'available_cpu_percent', 'by_cpu', 'final'), [0, 6, 6]);
?>
--EXPECT--
ok
