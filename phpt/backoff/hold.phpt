--TEST--
A hold keeps its first ceiling until the application's clock reaches the deadline
--FILE--
<?php
require __DIR__ . '/../support/app.inc';

$backoff = backoff();
$until = fn() => $backoff->holdUntil()?->format('H:i:s.u');
check('none at first', [$backoff->ceiling(3), $until()], [null, null]);

App::$clock = 0.25;
$backoff->observe(0);
$backoff->observe(1);
check('the first count stays', [$backoff->ceiling(8), $backoff->ceiling(2), $backoff->ceiling(20)], [8, 8, 8]);
check('five minutes by default', $until(), '12:05:00.250000');

App::$clock = 200;
$backoff->observe(2);
check('a further rise starts again, and 0 is a ceiling', [$until(), $backoff->ceiling(-3), $backoff->ceiling(9)], ['12:08:20.000000', 0, 0]);

App::limits(oom_backoff_seconds: 0);
$backoff->observe(3);
App::$clock = 499.999;
check('turning holds off leaves this one', $backoff->ceiling(9), 0);

App::$clock = 500;
check('the deadline shows until a ceiling is asked for', [$until(), $backoff->ceiling(9), $until()], ['12:08:20.000000', null, null]);
$backoff->observe(4);
check('at 0 seconds there is no hold and no line', [$backoff->ceiling(9), count(App::$log)], [null, 2]);
?>
--EXPECT--
ok
