<?php

declare(strict_types=1);

namespace QueueAutoscale\Glue;

use Illuminate\Console\Events\CommandFinished;
use Illuminate\Container\Container;

/**
 * Adds our section to `queue:autoscale:debug`. Every artisan process loads this class, so it is tiny.
 *
 * @internal
 */
final class DebugListener
{
    public static function register(): void
    {
        $app = \class_exists(Container::class, false) ? Container::getInstance() : null;
        if ($app?->bound('events')) {
            $app->make('events')->listen(CommandFinished::class, static function (CommandFinished $event): void {
                if ($event->command === 'queue:autoscale:debug' && $event->exitCode === 0) {
                    DebugSection::print($event->input, $event->output);
                }
            });
        }
    }
}
