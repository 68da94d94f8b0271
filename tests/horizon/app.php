<?php

declare(strict_types=1);

// The example app's EXAMPLE_INCLUDE: it adds Horizon, with more workers than can all run a heavy job.

use Illuminate\Support\ServiceProvider;
use Laravel\Horizon\HorizonServiceProvider;

return [
    'app.providers' => ServiceProvider::defaultProviders()->merge([HorizonServiceProvider::class])->toArray(),
    'horizon.environments.local.supervisor-1' => [
        'balance' => env('TEST_BALANCE'),
        'maxProcesses' => 10,
        'balanceMaxShift' => 3,
        'balanceCooldown' => 1,
        'sleep' => 1,
    ],
];
