<?php

declare(strict_types=1);

return [
    'default' => env('EXAMPLE_REDIS_PORT') ? 'redis' : 'database',
    'connections' => [
        'database' => ['driver' => 'database', 'table' => 'jobs', 'queue' => 'default', 'retry_after' => 90],
        'redis' => ['driver' => 'redis', 'connection' => 'default', 'queue' => 'default', 'retry_after' => 90],
        'sync' => ['driver' => 'sync'],
    ],
    'failed' => ['driver' => 'database', 'database' => 'sqlite', 'table' => 'failed_jobs'],
];
