<?php

declare(strict_types=1);

return [
    'default' => 'stack',
    'channels' => [
        'stack' => ['driver' => 'stack', 'channels' => ['stderr']],
        'stderr' => ['driver' => 'single', 'path' => 'php://stderr'],
    ],
];
