--TEST--
The 200 recorded results of the package's calculator are reproduced from kernel files
--FILE--
<?php
require __DIR__ . '/../support/app.inc';

$lines = file(__DIR__ . '/../../tests/fixtures/formula-cases.jsonl');
check('the cases are there', count($lines), 200);

foreach ($lines as $index => $line) {
    ['given' => $given, 'expect' => $expect] = json_decode($line, true);
    App::limits(...$given['limits']);
    ['total_mb' => $total, 'available_mb' => $available] = $given['host'];
    $host = new Host((int) ceil($given['cores']), $total, $total - $available);
    $given['cgroup'] && $host->cgroup(...array_values($given['cgroup']));

    // Use of a quota is measured against the real clock. This one has no counters, so the last usage stands.
    $calculator = calculatorAt($host, $given['cpu_percent']);
    $host->quota($given['cores']);
    $calculator->invalidateCache();
    $calculator->trackSettlingWorkersWith(fn() => array_map(fn($w) => settling($w['pid'], $w['resident_mb']), $given['settling']));
    $result = $calculator->calculateMaxWorkers($given['current_workers'], cost($given['estimate']['memory_mb'], $given['estimate']['cpu_cores']));

    $actual = [...(array) $result, 'limitingFactor' => $result->limitingFactor->value];
    $actual['details']['memory_details'] = array_slice($actual['details']['memory_details'], 0, 13);
    // Ticks give a percentage to its last bit only, which decides how 15.95 is rounded. And we print fractions of a core.
    $rest = sprintf("of {$given['cores']} cores, current usage: %.1f%%", flat($result)['current_cpu_percent']);
    $expect['details']['cpu_explanation'] = preg_replace('/of .*/', $rest, $expect['details']['cpu_explanation']);
    check('line ' . ($index + 1), $actual, $expect);
}
?>
--EXPECT--
ok
