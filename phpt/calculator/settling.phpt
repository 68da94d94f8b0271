--TEST--
The caller's settling list is read at each calculation, and priced by the reading
--FILE--
<?php
require __DIR__ . '/../support/app.inc';

Host::container(limit: 2000, usage: 700);
[$list, $calls] = [[settling(1, 28), settling(2, 500), settling(null, 50), settling(4, null)], 0];
$calculator = calculator();
$calculator->trackSettlingWorkersWith(function () use (&$list, &$calls) {
    $calls++;

    return $list;
});
$charge = fn(int $workers) => pick(calculate($calculator, $workers), 'settling_workers', 'headroom_mb');

check('one that has grown owes nothing, and an unknown one everything', $charge(4), [4, 1000.0 - 100 - 0 - 128 - 128]);
check('the list is cut to the count', [$charge(1), $charge(0), $charge(-1)], [[1, 900.0], [0, 1000.0], [0, 1000.0]]);
check('one call a calculation', $calls, 4);

$list = [settling(1, 128)];
check('growth since the reading is not in its usage', $charge(1), [1, 900.0]);
$list = [settling(1, 8), settling(1, 28)];
$calculator->invalidateCache();
check('of a repeated pid the last counts', $charge(2), [2, 800.0]);
$list = array_fill(0, 20, settling(null, null));
check('the headroom stops at 0', $charge(20), [20, 0.0]);

$calculator->trackSettlingWorkersWith(null);
check('null removes the source', $charge(20), [0, 1000.0]);
?>
--EXPECT--
ok
