<?php

declare(strict_types=1);

return [
    'default' => 'sqlite',
    'connections' => [
        'sqlite' => ['driver' => 'sqlite', 'database' => storage_path('queue.sqlite'), 'prefix' => ''],
    ],
    'migrations' => 'migrations',
];
