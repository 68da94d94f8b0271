--TEST--
A worker's cost includes its descendants and what is swapped out
--FILE--
<?php
require __DIR__ . '/../support/manager.inc';

$host = Host::container(limit: 8192, usage: 1500)
    ->worker(201, 'video', 60)->process(301, 201, 10)->process(302, 301, 400)
    ->worker(202, 'swapped', 100, swapped: 200)
    ->worker(203, 'booted', 60, peak: 190)
    ->worker(204, 'light', 60)
    ->process(303, 1, 5000);
$manager = new Manager();

check('the estimates', array_map($manager->estimateMb(...), ['video', 'swapped', 'booted', 'light']), [470.0, 300.0, 190.0, 128.0]);
check('a watched peak is a measurement', memoryOf($manager->resolver->resolve('redis', 'video')), [470.0, 'measured', 1]);
check('the reader keeps to one process', reader()->peakMb(201), 60.0);

$host->end(302);
$manager->cycle(4);
check('a peak is kept after the child has gone', $manager->estimateMb('video'), 470.0);
?>
--EXPECT--
ok
