--TEST--
Without Laravel, the hold uses the system's clock and PHP's error log
--FILE--
<?php
require __DIR__ . '/../support/check.inc';

ini_set('error_log', $log = (new Root())->path . '/errors');
$backoff = backoff();
$backoff->observe(0);
$before = time();
$backoff->observe(2);

$start = $backoff->holdUntil()->getTimestamp() - 300;
check('the deadline', $start >= $before && $start <= time());
check('the ceiling', $backoff->ceiling(4), 4);
check('the line', mentions(file_get_contents($log), 'Kernel OOM-killed processes', '{"oom_kills":2,"hold_seconds":300}'));
?>
--EXPECT--
ok
