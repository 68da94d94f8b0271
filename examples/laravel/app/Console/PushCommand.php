<?php

declare(strict_types=1);

namespace App\Console;

use Illuminate\Console\Command;
use Illuminate\Support\Facades\Queue;

final class PushCommand extends Command
{
    /** @var string */
    protected $signature = 'example:push
        {class : A class in App\Jobs, or the full name of another}
        {--jobs=1 : How many}
        {--mb=1 : Memory that a job holds, in MB}
        {--ms=0 : Time that a job takes, in milliseconds}
        {--queue=default : The queue}';

    /** @var string */
    protected $description = 'Push jobs of one class';

    public function handle(): void
    {
        $name = $this->argument('class');
        $class = class_exists($name) ? $name : "App\\Jobs\\{$name}";
        $job = new $class((int) $this->option('mb'), (int) $this->option('ms'));

        Queue::bulk(array_fill(0, (int) $this->option('jobs'), $job), queue: $this->option('queue'));
    }
}
