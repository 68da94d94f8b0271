--TEST--
Memory that idle workers gave back is reserved, which stops growth and takes no worker away
--FILE--
<?php
require __DIR__ . '/../support/manager.inc';

$host = Host::container(limit: 2000, usage: 100);
$manager = new Manager();
$hold = function (int $mb) use ($host, $manager) {
    array_map(fn($pid) => $host->worker($pid, 'default', $mb, peak: 360), range(201, 205));
    $host->cgroup(limit: 2000, usage: 100 + 5 * $mb);

    return $manager->cycle(5);
};
$hold(360);
$result = $hold(60);

check('each may peak again, so a sixth does not fit', $result['final'], 5);
check('the reserve comes out of the headroom', $result['headroom_mb'] + $result['peak_reserve_mb'], 1700.0 - 400);
check('the explanation names it', mentions($result['memory_explanation'], (int) $result['peak_reserve_mb'] . 'MB reserved for peaks'));

$host->cgroup(limit: 1000, usage: 400);
check('where even these five cannot peak, none is cut', $manager->cycle(5)['final'], 5);
check("nor is one queue's count", calculate($manager->calculator, 2, defaultCost())['final'], 2);
?>
--EXPECT--
ok
