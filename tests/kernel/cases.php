<?php

declare(strict_types=1);

namespace QueueAutoscale\Tests\Kernel;

$defaults = new Settings();
$longJobs = $defaults->with(['worker-mb' => 24, 'job-seconds' => 6]);
$killed = $defaults->with(['worker-mb' => 24, 'seconds' => 24, 'quiet-workers' => 3, 'quiet-seconds' => 18]);

return [
    'steady' => new KeepsUp($defaults),
    'parent-limit' => new KeepsUp($defaults->with(['limit-on' => 'parent'])),
    'sawtooth' => new KeepsUp($longJobs->with(['spike-mb' => 140])),
    'child' => new KeepsUp($longJobs->with(['child-mb' => 170])),
    'cold-start' => new KeepsUp($defaults->with([
        'worker-mb' => 260,
        // Longer than a cycle, so that a first reading finds the worker half grown.
        'boot-seconds' => 3,
        'oom-group' => 1,
        'quiet-seconds' => 0,
    ])),
    'busy-node' => new KeepsUp($defaults->with(['worker-mb' => 24, 'quota-cores' => 1, 'busy-cores' => 2])),
    'saturated-quota' => new StopsAtQuota($defaults->with([
        'worker-mb' => 24,
        'cpu-seconds' => 2,
        'quota-cores' => 1,
        'min-workers' => 2,
        'quiet-seconds' => 0,
        'seconds' => 24,
    ])),
    'laravel' => new RunsLaravel($defaults->with([
        'limit-mb' => 700,
        'spike-mb' => 100,
        'job-seconds' => 4,
        'seconds' => 150,
    ])),
    'oom-hold-v2' => new HoldsAfterKill($killed),
    'oom-hold-v1' => new HoldsAfterKill($killed->with(['cgroup' => 'v1'])),
];
