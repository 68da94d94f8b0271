--TEST--
One process's claim holds up another until its job ends or it dies
--EXTENSIONS--
pcntl
posix
--FILE--
<?php
use QueueAutoscale\Native\Admission;

require __DIR__ . '/../support/admission.inc';

$colleague = new Colleague();
check('it starts', startWorker(), null);
check('with room', eventually(fn() => admits('Unseen')));

$colleague->tell('begin');
check('beside a claim', admits('Unseen'), false);
$colleague->tell('finish');
check('after that job', eventually(fn() => admits('Unseen')));

$colleague->tell('begin');
check('beside the next claim', admits('Unseen'), false);
posix_kill($colleague->pid, SIGKILL);
check('killed', $colleague->reap(), 'signal 9');
check('after its death', eventually(fn() => admits('Unseen')));
check('which was no OOM kill', Admission::takeLog(), null);
?>
--EXPECT--
ok
