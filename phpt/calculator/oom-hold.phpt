--TEST--
The hold is fixed at the host's count, and lowers only what is above it
--FILE--
<?php
require __DIR__ . '/../support/app.inc';

App::$zone = 'Europe/Copenhagen';
$host = Host::container(limit: 4096, usage: 1000);
[$onHost, $calls] = [10, 0];
$calculator = calculator();
$calculator->countHostWorkersWith(function () use (&$onHost, &$calls) {
    $calls++;

    return $onHost;
});
refresh($calculator, 2);
$host->oomKills(1);

$result = refresh($calculator, 2);
check("one queue's caller does not fix it at its own count", pick($result, 'final', 'oom_backoff_ceiling'), [10, 10]);
check("the deadline is in the application's zone", $result['oom_backoff_until'], '2026-10-14T14:05:00+02:00');
$onHost = 4;
check('workers that die later do not lower it', refresh($calculator, 4)['final'], 10);
check('where CPU allows fewer, memory is left as it is', pick(refresh($calculator, 4, cost(128, 100)), 'final', 'by_memory', 'factor'), [4, 23, 'cpu']);
check('the counter is called at each calculation', $calls, 4);

$host->oomKills(2);
check("a further kill fixes it again, at no less than the caller's count", refresh($calculator, 6)['oom_backoff_ceiling'], 6);
check('another calculator has its own hold', refresh()['oom_backoff_ceiling'], null);
?>
--EXPECT--
ok
