--TEST--
A task's hidden limits are read once, less what its other containers declare
--FILE--
<?php
require __DIR__ . '/../support/ecs.inc';

$ecs = new Ecs();
check('the limits', answered(), ['cgroup', 2048.0 - 256, 1.0]);
check('the source', QueueAutoscale\explain()['cpu']['source'], 'ECS_CONTAINER_METADATA_URI_V4');
check('the fixture holds more than that share', array_keys(findings()), ['over_the_limit']);

$requests = $ecs->taskRequests();
array_map(fn() => refresh(), range(1, 5));
check('they are not asked for again', $ecs->taskRequests(), $requests);

App::limits(memory_limit_mb: 3000);
check('memory_limit_mb comes first', answered(), ['configured', 3000.0, 1.0]);
App::limits();
$ecs->root->put(['sys/fs/cgroup/memory.max' => (1024 << 20) . "\n", 'sys/fs/cgroup/cpu.max' => "50000 100000\n"]);
check('and so do tighter files', answered(), ['cgroup', 1024.0, 0.5]);
?>
--EXPECT--
ok
