<?php

declare(strict_types=1);

use Cbox\LaravelQueueAutoscale\Policies\NoScaleDownPolicy;

return [
    'app.name' => 'package-test',
    'cache' => ['default' => 'redis', 'stores' => ['redis' => ['driver' => 'redis', 'connection' => 'default']]],
    'database.redis' => [
        'client' => 'phpredis',
        'default' => ['host' => '127.0.0.1', 'port' => env('TEST_REDIS_PORT')],
    ],
    'logging' => ['default' => 'stack', 'channels' => ['stack' => ['driver' => 'single', 'path' => base_path('log')]]],
    'queue' => [
        'default' => 'redis',
        'connections' => [
            'redis' => ['driver' => 'redis', 'connection' => 'default', 'queue' => 'default', 'retry_after' => 90],
        ],
        'failed' => ['driver' => 'null'],
    ],
    'queue-autoscale' => [
        'queues' => [
            'default' => [
                'connection' => 'redis',
                // Any backlog is late at once, so the strategy wants more workers than it may have.
                'sla' => ['target_seconds' => 3],
                'workers' => ['min' => 0, 'max' => (int) env('TEST_MAX_WORKERS', 4)],
            ],
        ],
        'policies' => [NoScaleDownPolicy::class],
        'scaling' => ['fallback_job_time_seconds' => 2.0, 'breach_threshold' => 0.5, 'cooldown_seconds' => 1],
        // Unless a test asks for the defaults, CPU hardly counts, so that it sees memory decide.
        'limits' => env('TEST_DEFAULT_LIMITS')
            ? []
            : ['max_cpu_percent' => 100, 'worker_cpu_core_estimate' => 0.01, 'reserve_cpu_cores' => 0],
    ],
];
