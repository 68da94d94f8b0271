--TEST--
Example 7: booting workers are charged what they do not hold yet
--FILE--
<?php
require __DIR__ . '/../support/app.inc';

(new Host(total: 16384, used: 15000))->cgroup(limit: 2048, usage: 1500, inactive: 400);
$booting = [settling(1, 40), settling(2, 60)];
$calculator = calculator();
$calculator->trackSettlingWorkersWith(function () use (&$booting) {
    return $booting;
});
refresh($calculator, 4);

$booting[] = settling(3, 30);
$result = calculate($calculator, 5);
check('the charge', pick($result, 'settling_workers', 'settling_charge_mb', 'headroom_mb', 'by_memory'), [3, 284.0, 356.8, 5 + 2]);
?>
--EXPECT--
ok
