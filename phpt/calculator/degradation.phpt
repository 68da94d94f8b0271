--TEST--
Each failure loses one layer, and the next reading tries again
--FILE--
<?php
require __DIR__ . '/../support/app.inc';

$host = new Host(total: 8000, used: 1000);
$calculator = calculatorAt($host, 20);

$host->put(['proc/stat' => null]);
check('without CPU counters the last usage stands', refresh($calculator)['current_cpu_percent'], 20.0);
check('or half, if there is none', refresh()['current_cpu_percent'], 50.0);
$host->spend(30);
check('and the baseline was kept', refresh($calculator)['current_cpu_percent'], 30.0);

$memory = fn() => pick(refresh($calculator), 'memory_scope', 'total_memory_mb', 'used_memory_mb');
$host->put(['proc/meminfo' => "MemTotal: 8192000 kB\n"]);
check('without usage, half the total is assumed', $memory(), ['fallback', 8000.0, 4000.0]);
$host->put(['proc/meminfo' => null]);
check('without a total, 4 GB', $memory(), ['fallback', 4096.0, 2048.0]);

$host->move('proc', 'away');
$calculator->invalidateCache();
$calculator->trackSettlingWorkersWith(fn() => throw new LogicException('not to be called'));
$result = $calculator->calculateMaxWorkers(40, cost());
check('without anything, a fixed five', [...flat($result), $result->maxWorkersByConfig], [
    'by_cpu' => 5,
    'by_memory' => 5,
    'final' => 5,
    'factor' => 'system_metrics_unavailable',
    'cpu_explanation' => 'system metrics unavailable - using fallback',
    'memory_explanation' => 'system metrics unavailable - using fallback',
    'error' => 'Failed to retrieve system limits',
    PHP_INT_MAX,
]);

$calculator->countHostWorkersWith(fn() => throw new LogicException('not to be called'));
check('but a manager keeps its workers', [calculate($calculator, 40)['final'], calculate($calculator, 2)['final']], [40, 5]);
($unread = calculator())->countHostWorkersWith(fn() => 40);
check('if it has read its host before', calculate($unread, 40)['final'], 5);

$calculator->trackSettlingWorkersWith(null);
$calculator->countHostWorkersWith(null);
$host->move('away', 'proc')->memory(total: 8000, used: 1000);
check('that failure is not cached', calculate($calculator)['memory_scope'], 'host');
?>
--EXPECT--
ok
