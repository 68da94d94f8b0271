--TEST--
The reader sees a real peak after the memory is given back
--FILE--
<?php
require __DIR__ . '/../support/app.inc';

$pid = getmypid();
$before = reader()->residentMb($pid);
$ballast = str_repeat('x', 64 << 20);
check('resident memory is read afresh', reader()->residentMb($pid) > $before + 60);
unset($ballast);

check('the peak stays', reader()->peakMb($pid) > $before + 60);
?>
--EXPECT--
ok
