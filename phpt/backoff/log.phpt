--TEST--
Each rise is logged once, on the manager's channel
--FILE--
<?php
require __DIR__ . '/../support/app.inc';

$line = fn(string $channel, int $kills, int $seconds) => [
    'channel' => $channel,
    'message' => 'Kernel OOM-killed processes on this host; holding worker capacity at its current count',
    'context' => ['oom_kills' => $kills, 'hold_seconds' => $seconds],
];
$backoff = backoff();
array_map($backoff->observe(...), [1, 4, 4]);
putenv('QUEUE_AUTOSCALE_OOM_BACKOFF_SECONDS=90');
putenv('QUEUE_AUTOSCALE_LOG_CHANNEL=syslog');
$backoff->observe(5);
App::$settings = ['limits' => ['oom_backoff_seconds' => 60], 'manager' => ['log_channel' => 'scaling']];
$backoff->observe(7);

check('the default, then the environment, then the config', App::$log, [$line('stack', 3, 300), $line('syslog', 1, 90), $line('scaling', 2, 60)]);
?>
--EXPECT--
ok
