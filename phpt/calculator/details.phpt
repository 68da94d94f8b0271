--TEST--
The details have every key of the package, in its order and of its type, and then ours
--FILE--
<?php
require __DIR__ . '/../support/app.inc';

App::limits(max_cpu_percent: 80, max_memory_percent: 75, reserve_cpu_cores: 1);
(new Host())->cgroup(limit: 2048, usage: 1024);
$result = calculator()->calculateMaxWorkers(3, cost(mb: 100.9, cores: 0.5));

check('the counts', [$result->maxWorkersByCpu, $result->maxWorkersByMemory, $result->maxWorkersByConfig, $result->finalMaxWorkers], [7, 8, PHP_INT_MAX, 7]);
check('the details', $result->details, [
    'cpu_explanation' => '80% of 8 cores, current usage: 50.0%',
    'memory_explanation' => '0.5GB available of 2.0GB (cgroup), 100MB/worker',
    'cpu_details' => [
        'max_cpu_percent' => 80,
        'current_cpu_percent' => 50.0,
        'available_cpu_percent' => 30.0,
        'total_cores' => 8.0,
        'reserve_cores' => 1.0,
        'usable_cores' => 7.0,
        'worker_cpu_core_estimate' => 0.5,
        'cpu_estimate_source' => 'config',
    ],
    'memory_details' => [
        'max_memory_percent' => 75,
        'current_memory_percent' => 50.0,
        'available_memory_percent' => 25.0,
        'total_memory_mb' => 2048.0,
        'used_memory_mb' => 1024.0,
        'headroom_mb' => 512.0,
        'memory_scope' => 'cgroup',
        'memory_capped_by' => null,
        'settling_workers' => 0,
        'worker_memory_mb' => 100.9,
        'memory_estimate_source' => 'config',
        'oom_backoff_ceiling' => null,
        'oom_backoff_until' => null,
        'settling_charge_mb' => 0.0,
        'peak_reserve_mb' => 0.0,
        'pool_rule' => null,
        'reclaimable_mb' => 0.0,
    ],
]);

App::limits(max_cpu_percent: 40, reserve_cpu_cores: 9);
check('less than nothing is the integer 0', pick(refresh(), 'available_cpu_percent', 'usable_cores'), [0, 0]);
App::limits(max_cpu_percent: 50, reserve_cpu_cores: 8);
check('exactly nothing is a float', pick(refresh(), 'available_cpu_percent', 'usable_cores'), [0.0, 0.0]);
check('estimates have floors', pick(refresh(estimate: cost(0, 0)), 'worker_cpu_core_estimate', 'worker_memory_mb'), [0.01, 1.0]);
check('a negative count is taken as it is', pick(refresh(workers: -20), 'by_cpu', 'final'), [-20, 0]);
?>
--EXPECT--
ok
