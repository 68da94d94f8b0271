<?php

declare(strict_types=1);

return [
    'limits' => [
        'max_cpu_percent' => 85,
        'max_memory_percent' => (float) env('EXAMPLE_MAX_MEMORY_PERCENT', 85),
        'worker_memory_mb_estimate' => 128,
        'worker_cpu_core_estimate' => 0.2,
        'reserve_cpu_cores' => 0.2,
        'memory_limit_mb' => env('QUEUE_AUTOSCALE_MEMORY_LIMIT_MB'),
        'worker_settle_seconds' => 30,
        'oom_backoff_seconds' => env('QUEUE_AUTOSCALE_OOM_BACKOFF_SECONDS', 300),
    ],
];
