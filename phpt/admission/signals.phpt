--TEST--
Signals are left to PHP's own thread
--EXTENSIONS--
pcntl
posix
--FILE--
<?php
use QueueAutoscale\Native\Admission;

require __DIR__ . '/../support/admission.inc';

startWorker();
beginJob('Held');
$seen = [];
pcntl_async_signals(true);
foreach ([SIGTERM, SIGUSR2, SIGALRM] as $signal) {
    pcntl_signal($signal, function (int $signal) use (&$seen) {
        $seen[] = $signal;
    });
}

// A thread that did not block these would be given them, as this one does block them.
pcntl_sigprocmask(SIG_BLOCK, [SIGTERM, SIGUSR2]);
posix_kill(getmypid(), SIGTERM);
posix_kill(getmypid(), SIGUSR2);
usleep(200_000);
check('while PHP blocks them', $seen, []);
pcntl_sigprocmask(SIG_UNBLOCK, [SIGTERM, SIGUSR2]);
check('once it does not', eventually(function () use (&$seen) {
    return count($seen) === 2;
}));

pcntl_alarm(1);
check('an alarm cuts a sleep short', sleep(40) > 0);
check('and is handled', $seen[2] ?? null, SIGALRM);
?>
--EXPECT--
ok
