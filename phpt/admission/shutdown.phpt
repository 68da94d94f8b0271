--TEST--
However PHP ends in the middle of a job, the thread stops and the seat is given up
--EXTENSIONS--
pcntl
--FILE--
<?php
use QueueAutoscale\Native\Admission;

require __DIR__ . '/../support/admission.inc';

$orders = [
    'exit' => fn() => exit(3),
    'fatal' => function () {
        ini_set('display_errors', '0');
        ini_set('log_errors', '0');
        eval('class Twice {} class Twice {}');
    },
    'end' => fn() => null,
];
// The last is ended first, as each fork has the sockets of those before it.
$colleagues = array_reverse(array_map(fn() => new Colleague($orders), $orders));
startWorker();

foreach ($colleagues as $order => $colleague) {
    $colleague->tell('begin');
    $colleague->tell($order);
    check("{$order}: the status", $colleague->reap(), ['exit' => 3, 'fatal' => 255, 'end' => 0][$order]);
}

// A seat that was left behind would be taken for the victim.
$host->oomKills(3);
Admission::stop();
check('a worker can start again', startWorker(), null);
check('there is room', eventually(fn() => admits('Unseen')));
check('and no kill is reported', Admission::takeLog(), null);
?>
--EXPECT--
ok
