--TEST--
Example 9: an OOM kill holds the pool at its size for five minutes
--FILE--
<?php
require __DIR__ . '/../support/app.inc';

$roomForSix = 2600;
$host = Host::container(limit: 4096, usage: $roomForSix)->oomKills(3);
$calculator = calculator();
$hold = fn(int $workers) => pick(refresh($calculator, $workers), 'final', 'by_memory', 'factor', 'oom_backoff_ceiling', 'oom_backoff_until');
check('before the kill', $hold(14), [20, 20, 'memory', null, null]);

$host->oomKills(4);
check('after it', $hold(14), [14, 14, 'memory', 14, '2026-10-14T12:05:00+00:00']);
check('the hold never raises a ceiling', $hold(4), [10, 10, 'memory', 14, '2026-10-14T12:05:00+00:00']);

App::$clock += 300;
check('five minutes later', $hold(14), [20, 20, 'memory', null, null]);
?>
--EXPECT--
ok
