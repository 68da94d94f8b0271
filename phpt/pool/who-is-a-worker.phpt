--TEST--
A worker is a direct child that runs queue:work, and its workload is its queue or its group
--FILE--
<?php
require __DIR__ . '/../support/app.inc';

$host = Host::container(limit: 4096, usage: 500)
    ->worker(201, 'mail', 50)->worker(202, 'mail', 50)
    ->worker(203, 'mail,sms', 50, group: 'messages')
    ->worker(204, 'mail', 50, parent: 1)
    ->worker(205, 'nested', 50, parent: 201)
    ->process(206, Host::SELF, 50)
    ->worker(207, 'spaced', 50)->put(['proc/207/cmdline' => "php\0artisan\0queue:work\0--tries\0003\0sqs\0--queue\0spaced\0"])
    ->worker(208, 'other', 50)->put(['proc/208/cmdline' => "php\0artisan\0queue:workers\0redis\0"]);

check('the workers', liveWorkers(), ['redis:mail' => 2, 'redis:messages' => 1, 'sqs:spaced' => 1]);

refresh();
$host->worker(206, 'late', 50);
check('a child that has only now called exec', liveWorkers()['redis:late'] ?? null, 1);
?>
--EXPECT--
ok
