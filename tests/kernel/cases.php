<?php

declare(strict_types=1);

namespace QueueAutoscale\Tests\Kernel;

$standIns = new Settings();
$longJobs = $standIns->with(['worker-mb' => 24, 'job-seconds' => 6]);
$killed = $standIns->with(['worker-mb' => 24, 'seconds' => 24, 'quiet-workers' => 3, 'quiet-seconds' => 18]);

$laravel = $standIns->with([
    'workers' => 'laravel',
    'limit-mb' => 1024,
    'worker-mb' => 26,
    'seconds' => 30,
    'job-seconds' => 1,
    'quiet-workers' => 30,
]);
$batches = $laravel->with(['heavy-mb' => 230, 'light-jobs' => 60, 'batch-jobs' => 6]);
$allHeavy = $laravel->with(['heavy-percent' => 100]);
// Memory does not bound these pools, so all three have the same size to reach.
$allLight = $laravel->with(['wanted-workers' => 16]);
$tooLarge = $laravel->with(['limit-mb' => 300, 'heavy-mb' => 400, 'seconds' => 10]);

return [
    'mixed' => new Admits($laravel->with(['heavy-mb' => 230, 'heavy-percent' => 15]), share: 1.4),
    'batches' => new Admits($batches, share: 2),
    'children' => new Admits($batches->with(['heavy-job' => 'child', 'heavy-mb' => 250]), share: 2),
    'late-peaks' => new Admits($allHeavy->with([
        'heavy-job' => 'late',
        'heavy-mb' => 300,
        'lead-seconds' => 8,
        'peak-seconds' => 1,
        'quiet-workers' => 1,
        'seconds' => 40,
    ]), share: 0.6),
    'outlier' => new Admits($allLight->with(['outlier-mb' => 350]), share: 0.75),
    'leak' => new Admits($allHeavy->with(['heavy-job' => 'leak', 'heavy-mb' => 8, 'peak-seconds' => 1]), share: 0.75),
    'one-job' => new Admits($allHeavy->with(['heavy-job' => 'leak', 'heavy-mb' => 130]), share: 0.6),
    'quiet-queues' => new Admits($allLight->with(['side-queues' => 6, 'side-mb' => 145]), share: 0.75),
    'oom-group' => new Admits($batches->with(['oom-group' => 1]), share: 0.75),
    'cache' => new Admits($allLight->with(['cache-mb' => 900]), share: 0.75),
    'tmpfs' => new KeepsWorking($allHeavy->with(['heavy-job' => 'tmpfs', 'heavy-mb' => 140])),

    'kill-line' => new NamesTheKilledJob($tooLarge),
    'kill-line-group' => new NamesTheKilledJob($tooLarge->with(['oom-group' => 1])),
    'kill-line-child' => new NamesTheKilledJob($tooLarge->with(['heavy-job' => 'child', 'under' => 'loop'])),
    'no-kill-line' => new BlamesNoOtherDeath($tooLarge->with(['heavy-mb' => 200, 'under' => 'loop'])),

    'steady' => new KeepsUp($standIns),
    'parent-limit' => new KeepsUp($standIns->with(['limit-on' => 'parent'])),
    'sawtooth' => new KeepsUp($longJobs->with(['spike-mb' => 140])),
    'child' => new KeepsUp($longJobs->with(['child-mb' => 170])),
    'cold-start' => new KeepsUp($standIns->with([
        'worker-mb' => 260,
        // Longer than a cycle, so that a first reading finds the worker half grown.
        'boot-seconds' => 3,
        'oom-group' => 1,
        'quiet-seconds' => 0,
    ])),
    'busy-node' => new KeepsUp($standIns->with(['worker-mb' => 24, 'quota-cores' => 1, 'busy-cores' => 2])),
    'saturated-quota' => new StopsAtQuota($standIns->with([
        'worker-mb' => 24,
        'cpu-seconds' => 2,
        'quota-cores' => 1,
        'min-workers' => 2,
        'quiet-seconds' => 0,
        'seconds' => 24,
    ])),
    'oom-hold-v2' => new HoldsAfterKill($killed),
    'oom-hold-v1' => new HoldsAfterKill($killed->with(['cgroup' => 'v1'])),
];
