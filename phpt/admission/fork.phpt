--TEST--
A job's fork neither waits nor ends its parent's claim
--EXTENSIONS--
pcntl
--FILE--
<?php
use QueueAutoscale\Native\Admission;

require __DIR__ . '/../support/admission.inc';
require __DIR__ . '/../support/fork.inc';

$colleague = new Colleague(['fork' => function () {
    $view = fn() => [admits('Unseen'), Admission::finish(true), startWorker(), Admission::stop()];
    foreach (range(1, 5) as $_) {
        check('in the fork', inFork(fn() => null, $view), [0, [true, null, 'this is a fork of another worker', null]]);
    }
}]);
startWorker();
$colleague->tell('begin');
$colleague->tell('fork');

check('the claim stands', admits('Unseen'), false);
$colleague->tell('finish');
check('until the job itself ends', eventually(fn() => admits('Unseen')));
check('the colleague ends', $colleague->reap(), 0);
?>
--EXPECT--
ok
