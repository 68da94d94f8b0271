--TEST--
Under a quota, usage is measured against the quota, and starvation counts as use
--FILE--
<?php
require __DIR__ . '/../support/app.inc';

/** The result after a span in which the node was this busy and the cgroup's counters rose by these seconds. */
function after(float $nodePercent, int $used = 0, int $throttled = 0, int $waiting = 0): array
{
    $count = fn(Host $host, int $micro) => $host
        ->set('cpu.stat', 'usage_usec ' . $used * $micro . "\nthrottled_usec " . $throttled * $micro)
        ->set('cpu.pressure', 'some avg10=0.00 avg60=0.00 avg300=0.00 total=' . $waiting * $micro);
    $host = $count((new Host())->quota(1.5), 0);
    refresh($calculator = calculator());
    usleep(250_000);
    $count($host, 1_000_000)->spend($nodePercent);

    return pick(refresh($calculator, 3), 'current_cpu_percent', 'by_cpu', 'cpu_explanation');
}

check('idle on a busy node', after(nodePercent: 100), [0.0, 8, '85% of 1.5 cores, current usage: 0.0%']);
foreach (['used', 'throttled', 'waiting'] as $counter) {
    check("{$counter} all the time on an idle node", array_slice(after(0, ...[$counter => 3600]), 0, 2), [100.0, 3]);
}
?>
--EXPECT--
ok
