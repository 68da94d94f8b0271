<?php

declare(strict_types=1);

return [
    'default' => 'stack',
    'channels' => [
        'stack' => ['driver' => 'stack', 'channels' => ['single']],
        'single' => ['driver' => 'single', 'path' => env('EXAMPLE_LOG', 'php://stderr')],
    ],
];
