--TEST--
In a manager, explain() agrees with the calculator and disturbs nothing
--FILE--
<?php
require __DIR__ . '/../support/manager.inc';

App::resources('default', memory_mb: 100);
$host = Host::container(limit: 4096, usage: 500)->worker(201, 'default', 100);
$manager = new Manager();
$manager->cycle(1);
$host->spend(20);
$result = $manager->cycle(1);

$report = QueueAutoscale\explain('redis', 'default');
check('the ceiling and the usage', [$report['in_manager'], $report['ceiling']['workers'], $report['cpu']['usage_percent']], [true, $result['final'], 20.0]);

$host->oomKills(1);
QueueAutoscale\explain();
check('a kill that it saw first still starts the hold', $manager->cycle(1)['oom_backoff_ceiling'], 1);
check('which it then shows', pick(QueueAutoscale\explain()['ceiling'], 'workers', 'oom_hold'), [1, 1]);
?>
--EXPECT--
ok
