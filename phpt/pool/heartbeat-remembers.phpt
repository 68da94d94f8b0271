--TEST--
A heartbeat reserves for a heavy queue that has scaled to zero
--FILE--
<?php
require __DIR__ . '/../support/manager.inc';

App::$settings['cluster'] = ['enabled' => true];
$host = Host::container(limit: 4096, usage: 700)->worker(201, 'default', 56)->worker(202, 'video', 600);
$calculator = calculator();
refresh($calculator, 2, resolver()->hostEstimate());

$host->end(202)->cgroup(limit: 4096, usage: 100);
check('room for six of the heavy', refresh($calculator, 1, resolver()->hostEstimate())['final'], 7);

$host->cgroup(limit: 1024, usage: 600);
check('where none fits, the light still grow', refresh($calculator, 1, resolver()->hostEstimate())['final'], 2);
?>
--EXPECT--
ok
