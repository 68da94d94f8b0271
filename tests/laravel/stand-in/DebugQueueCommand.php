<?php

declare(strict_types=1);

namespace Cbox\LaravelQueueAutoscale\Commands;

use Illuminate\Console\Command;

/** Has the name and the options of the package's command. */
final class DebugQueueCommand extends Command
{
    protected $signature = 'queue:autoscale:debug {--queue=default} {--connection=} {--exit=0}';

    public function handle(): int
    {
        $this->line('Its own output');

        return (int) $this->option('exit');
    }
}
