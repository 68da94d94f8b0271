<?php

declare(strict_types=1);

return [
    'default' => 'sqlite',
    'connections' => [
        'sqlite' => ['driver' => 'sqlite', 'database' => storage_path('queue.sqlite'), 'prefix' => ''],
    ],
    'redis' => [
        'client' => 'phpredis',
        'default' => ['host' => '127.0.0.1', 'port' => env('EXAMPLE_REDIS_PORT')],
    ],
    'migrations' => 'migrations',
];
