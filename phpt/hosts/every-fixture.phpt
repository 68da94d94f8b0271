--TEST--
Every host among the fixtures is read as labelled
--FILE--
<?php
require __DIR__ . '/../support/app.inc';

check('the fixtures are there', count(Root::fixtures()), 41);
foreach (Root::fixtures() as $name => ['expect' => $expect]) {
    Root::of($name);
    check($name, reading(), labelled($name));

    ['final' => $ceiling, 'by_memory' => $byMemory] = refresh(workers: 2, estimate: defaultCost());
    if (isset($expect['max_workers_at_most'])) {
        check("{$name}: a ceiling of {$ceiling} is low enough", $ceiling <= $expect['max_workers_at_most']);
    }
    if (isset($expect['memory_workers_at_least'])) {
        check("{$name}: {$byMemory} workers by memory are enough", $byMemory >= $expect['memory_workers_at_least']);
    }
    if (isset($expect['finding'])) {
        check("{$name} has the finding {$expect['finding']}", isset(findings()[$expect['finding']]));
    }
}
?>
--EXPECT--
ok
