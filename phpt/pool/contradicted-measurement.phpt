--TEST--
A measurement far above every peak is set aside, with one warning
--FILE--
<?php
require __DIR__ . '/../support/manager.inc';

Host::container(limit: 65536, usage: 500)->worker(201, 'absurd', 56)->worker(202, 'plausible', 56);
$manager = new Manager();
foreach (range(1, 5) as $cycle) {
    $manager->resolver->setMeasuredMemory('redis', 'absurd', 50_000 + $cycle, 10);
    $manager->resolver->setMeasuredMemory('redis', 'plausible', 150, 10);
    $manager->resolver->setMeasuredMemory('redis', 'unwatched', 50_000, 10);
    $manager->cycle(2, 'absurd');
}

check('the estimates', array_map($manager->estimateMb(...), ['absurd', 'plausible', 'unwatched']), [128.0, 150.0, 50_000.0]);
check('the warning', array_map(fn($line) => mentions($line, 'redis:absurd', 'set aside'), App::warnings()), [true]);
check('the finding', mentions(findings()['measurement_set_aside'], 'resources.memory_mb'));
?>
--EXPECT--
ok
