--TEST--
A queue in a group is explained by that group's workers
--FILE--
<?php
require __DIR__ . '/../support/manager.inc';

App::$settings['groups'] = ['notify' => ['connection' => 'redis', 'queues' => ['mail', 'sms']]];
Host::container(limit: 4096, usage: 500)->worker(201, 'mail,sms', 400, group: 'notify');

$report = QueueAutoscale\explain('redis', 'sms');

check('the workload', $report['ceiling']['workload'], 'redis:notify');
check('its cost', mentions($report['ceiling']['reason'], '400MB/worker'));
?>
--EXPECT--
ok
