--TEST--
The reader is not misled by zombies or by the names of processes
--FILE--
<?php
require __DIR__ . '/../support/app.inc';

Root::of('odd-workers');
$expected = [4101 => [90.0, 150.0], 4102 => [null, null], 4103 => [70.0, 80.0], 4104 => [60.0, 64.0], 4106 => [null, null]];

foreach ($expected as $pid => $figures) {
    check("process {$pid}", [reader()->residentMb($pid), reader()->peakMb($pid)], $figures);
}
?>
--EXPECT--
ok
