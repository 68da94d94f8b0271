--TEST--
A measurement above the host's whole memory is set aside, with one warning
--FILE--
<?php
require __DIR__ . '/../support/manager.inc';

(new Host(total: 16384, used: 500))->worker(201, 'absurd', 56)->worker(202, 'plausible', 56);
$manager = new Manager();
foreach (range(1, 5) as $cycle) {
    $manager->resolver->setMeasuredMemory('redis', 'absurd', 1e80 * $cycle, 10);
    $manager->resolver->setMeasuredMemory('redis', 'plausible', 16_000, 10);
    check('from the first cycle on', $manager->cycle(2, 'absurd')['worker_memory_mb'], 128.0);
}

check('the estimates', array_map($manager->estimateMb(...), ['absurd', 'plausible']), [128.0, 16_000.0]);
check('the warning', count(array_filter(App::warnings(), fn($line) => mentions($line, 'redis:absurd', 'set aside'))), 1);
check('the finding has no absurd digits', mentions(findings()['measurement_set_aside'], ' 5.0e80 MB'));
?>
--EXPECT--
ok
