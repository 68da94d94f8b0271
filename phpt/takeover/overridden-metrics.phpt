--TEST--
Each overridden system-metrics source replaces its part of the reading, and goes through the same arithmetic
--FILE--
<?php
require __DIR__ . '/../support/app.inc';
require __DIR__ . '/../support/metrics.inc';

use Cbox\SystemMetrics\Config\SystemMetricsConfig as Sources;
use Cbox\SystemMetrics\DTO\Metrics\Cpu\CpuSnapshot;
use Cbox\SystemMetrics\Limits;
use Cbox\SystemMetrics\Result;

$container = fn(int $kills, array $more = []) => new Result((object) ['memoryLimitBytes' => 2048 << 20, 'memoryUsageBytes' => 1500 << 20, 'oomKillCount' => $kills, ...$more]);
$host = Host::container(limit: 777, usage: 1)->quota(3);
check('the library alone changes nothing', refresh()['total_memory_mb'], 777.0);

$calculator = calculator();
$now = fn(string ...$keys) => pick(refresh($calculator, 2), ...$keys);
Sources::$memoryMetricsSource = new Result((object) ['totalBytes' => 16384 << 20, 'availableBytes' => 1384 << 20]);
check('one override leaves the rest', $now('total_memory_mb', 'total_cores'), [777.0, 3.0]);
App::limits(memory_limit_mb: 8000);
$host->set('memory.max', 'max');
check('and applies', $now('memory_capped_by', 'headroom_mb'), ['host', 1384.0]);
App::limits();
$host->set('memory.max', 777 << 20);

Sources::$systemLimitsSource = new Result(new Limits(cpuCores: 8, currentCpuCores: 2, memoryBytes: 8192 << 20));
Sources::$cpuMetricsSource = new Result(new CpuSnapshot(0, 0));
Sources::$containerMetricsSource = $container(0);
check('faked cores in use count, and 3.0 has raw usage only', $now('total_cores', 'current_cpu_percent', 'used_memory_mb'), [6.0, 50.0, 1500.0]);

Sources::$cpuMetricsSource = new Result(new CpuSnapshot(1, 4));
Sources::$containerMetricsSource = $container(0, ['memoryWorkingSetBytes' => 1100 << 20]);
check('CPU by difference, and the working set', $now('current_cpu_percent', 'by_memory'), [25.0, 7]);

Sources::$containerMetricsSource = $container(1);
check('a span of no time keeps the usage, and a kill holds', $now('current_cpu_percent', 'oom_backoff_ceiling'), [25.0, 2]);

Sources::$memoryMetricsSource = Sources::$containerMetricsSource = new Result(null);
check('no memory reading', $now('memory_scope', 'total_memory_mb'), ['fallback', 8192.0]);
Sources::$systemLimitsSource = new Result(null);
check('no limits', $now('factor'), ['system_metrics_unavailable']);

Sources::$systemLimitsSource = Sources::$cpuMetricsSource = Sources::$memoryMetricsSource = Sources::$containerMetricsSource = null;
check('after a reset the kernel is read again', $now('total_memory_mb'), [777.0]);
?>
--EXPECT--
ok
