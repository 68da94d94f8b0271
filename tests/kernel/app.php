<?php

declare(strict_types=1);

namespace QueueAutoscale\Tests\Kernel;

// The example app's EXAMPLE_INCLUDE.

use Illuminate\Queue\Events\Looping;
use Monolog\Formatter\JsonFormatter;

require_once __DIR__ . '/autoload.php';

$app->make('events')->listen(Looping::class, static function (): void {
    static $told = false;
    $told = $told || touch(storage_path('booted-' . getmypid()));
});

return ['logging.channels.single.formatter' => JsonFormatter::class];
