--TEST--
Whatever a task leaves out or adds, the rest of its limits apply
--FILE--
<?php
require __DIR__ . '/../support/ecs.inc';

$container = fn(string $id, int $mb, string $status = 'RUNNING') => ['DockerId' => $id, 'KnownStatus' => $status, 'Limits' => ['Memory' => $mb]];
$with = fn(array ...$containers) => [...TASK, 'Containers' => $containers];
$cases = [
    'no limits' => [['Containers' => []], ['host', 16384.0, 4.0]],
    'CPU only' => [['Limits' => ['CPU' => 0.25]], ['host', 16384.0, 0.25]],
    'memory only, and new fields' => [['Limits' => ['Memory' => 512, 'GPU' => 1], 'New' => [1]], ['cgroup', 512.0, 4.0]],
    'more than the machine has' => [['Limits' => ['CPU' => 16, 'Memory' => 65536]], ['host', 16384.0, 4.0]],
    'our own limit is not taken off' => [$with($container('us', 1900), $container('other', 100)), ['cgroup', 1948.0, 1.0]],
    'limits that overlap ours are not taken off' => [$with($container('us', 2048), $container('other', 1920)), ['cgroup', 2048.0, 1.0]],
    'nor is that of a stopped container' => [$with($container('us', 0), $container('init', 512, 'STOPPED')), ['cgroup', 2048.0, 1.0]],
];

foreach ($cases as $claim => [$task, $expected]) {
    $ecs = new Ecs($task);
    check($claim, answered(), $expected);
}
?>
--EXPECT--
ok
