--TEST--
A closure may call back into everything, and may let go of the calculator
--FILE--
<?php
require __DIR__ . '/../support/app.inc';

Host::container(limit: 2000, usage: 700)->worker(201, 'default', 28);
$calculator = calculator();
$inner = [];
$calculator->trackSettlingWorkersWith(function () use (&$calculator, &$inner) {
    $calculator->trackSettlingWorkersWith(null);
    $inner[] = refresh($calculator, 1, resolver()->resolve('redis', 'default'))['final'];
    $inner[] = refresh(clone $calculator, 1)['final'];
    $inner[] = QueueAutoscale\explain()['ceiling']['workers'];

    return [settling(201, reader()->residentMb(201))];
});
$calculator->countHostWorkersWith(function () use (&$calculator, &$inner) {
    if (count($inner) === 3) {
        $calculator->invalidateCache();
        $calculator = null;
        gc_collect_cycles();
    }

    return 1;
});

check('the outer calculation', pick(flat($calculator->calculateMaxWorkers(1, cost())), 'final', 'settling_charge_mb'), [8, 100.0]);
check('the inner ones', [count($inner), $inner[1], $calculator], [3, 8, null]);
?>
--EXPECT--
ok
