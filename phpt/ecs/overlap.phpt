--TEST--
Limits of a task's containers that overlap are a finding, until a limit of our own settles it
--FILE--
<?php
require __DIR__ . '/../support/ecs.inc';

$container = fn(string $id, int $mb) => ['DockerId' => $id, 'KnownStatus' => 'RUNNING', 'Limits' => ['Memory' => $mb]];
$ecs = new Ecs([...TASK, 'Containers' => [$container('us', 2048), $container('other', 1920)]]);
answered();
check('both figures', str_contains(findings()['ecs_limits_overlap'] ?? '', 'may take 1920 of its 2048 MB'), true);

putenv('QUEUE_AUTOSCALE_MEMORY_LIMIT_MB=1024');
check('with a limit', [answered()[1], isset(findings()['ecs_limits_overlap'])], [1024.0, false]);
?>
--EXPECT--
ok
