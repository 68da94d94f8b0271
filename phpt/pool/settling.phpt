--TEST--
A settling worker is charged its own workload's estimate
--FILE--
<?php
require __DIR__ . '/../support/manager.inc';

App::resources('video', memory_mb: 1000);
App::resources('mail', memory_mb: 100);
$host = Host::container(limit: 8192, usage: 500)->worker(201, 'video', 40, age: 2)->worker(202, 'mail', 60, age: 600);
$manager = new Manager();
$charge = fn(array $result) => pick($result, 'settling_workers', 'settling_charge_mb');

$result = $manager->cycle(2, 'mail');
check('with no list from the manager, as before 4.4', $charge($result), [1, 960.0]);
check('the explanation names the charge', mentions($result['memory_explanation'], '960MB', 'settling'));

$manager->evaluate(2, 'video');
$host->worker(203, 'video', 30, age: 0);
check('one spawned since the reading is charged in full', $charge($manager->evaluate(3, 'mail')), [2, 1960.0]);

App::limits(worker_settle_seconds: 0);
check('0 seconds turns it off', $charge($manager->cycle(3, 'mail')), [0, 0.0]);

App::limits();
$manager->calculator->trackSettlingWorkersWith(fn() => [settling(201, reader()->residentMb(201))]);
check("with the manager's list", $charge($manager->cycle(3, 'mail')), [1, 960.0]);

// The package takes such a time for 30 seconds, so its list leaves out a worker of a minute.
App::limits(worker_settle_seconds: '5m');
$host->worker(204, 'mail', 70, age: 60);
check('a time with a unit', $charge($manager->cycle(4, 'mail')), [3, 960.0 + 970 + 30]);
?>
--EXPECT--
ok
