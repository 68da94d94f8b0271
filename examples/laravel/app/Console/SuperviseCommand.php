<?php

declare(strict_types=1);

namespace App\Console;

use App\Backlog;
use App\Jobs\RenderReport;
use App\Pool\Supervisor;
use Illuminate\Console\Command;

final class SuperviseCommand extends Command
{
    /** @var string */
    protected $signature = 'example:supervise
        {--jobs=100 : Jobs to push on each queue}
        {--mb=32 : Memory that a job holds, in MB}
        {--ms=1000 : Time that a job takes, in milliseconds}
        {--queues=default : Queue names, separated by commas}
        {--min=0 : Fewest workers on each queue}
        {--max=16 : Most workers on each queue}
        {--interval=2 : Seconds between cycles}
        {--timeout=600 : Seconds after which the run gives up}';

    /** @var string */
    protected $description = 'Push a backlog, and work it off with as many workers as this host can run';

    private bool $interrupted = false;

    public function handle(Backlog $backlog): int
    {
        if (!extension_loaded('queue_autoscale')) {
            $this->error('The queue_autoscale extension is not loaded. scripts/run builds and loads it.');

            return self::FAILURE;
        }

        $queues = explode(',', $this->option('queues'));
        $backlog->createTables();
        $pushed = $this->push($queues);
        $peak = $this->supervise($queues, $backlog);

        $finished = $backlog->finished();
        $this->line("{$finished} of {$pushed} jobs finished, {$backlog->failed()} failed, with up to {$peak} workers.");

        return $finished === $pushed ? self::SUCCESS : self::FAILURE;
    }

    /** @param list<string> $queues */
    private function push(array $queues): int
    {
        $count = (int) $this->option('jobs');
        $job = new RenderReport((int) $this->option('mb'), (int) $this->option('ms'));
        foreach ($queues as $queue) {
            $this->laravel->make('queue')->bulk(array_fill(0, $count, $job), queue: $queue);
        }

        return $count * count($queues);
    }

    /**
     * @param list<string> $queues
     * @return int the size of the pool at its largest
     */
    private function supervise(array $queues, Backlog $backlog): int
    {
        $supervisor = $this->laravel->make(Supervisor::class);
        $this->trap([SIGINT, SIGTERM], fn(): bool => $this->interrupted = true);
        $started = microtime(true);
        $peak = 0;

        while ($backlog->waiting($queues) > 0 && !$this->interrupted) {
            $elapsed = microtime(true) - $started;
            if ($elapsed > (float) $this->option('timeout')) {
                $this->error('Out of time: see --timeout.');
                break;
            }

            $supervisor->beginCycle();
            foreach ($queues as $queue) {
                $decision = $supervisor->scale($queue, (int) $this->option('min'), (int) $this->option('max'));
                $this->line(sprintf('[%5.1fs] %s', $elapsed, $decision->summary()));
                foreach ($decision->capacity->getFormattedDetails() as $label => $text) {
                    $this->line("    {$label}: {$text}");
                }
            }
            $peak = max($peak, $supervisor->pool->count());
            usleep((int) ((float) $this->option('interval') * 1e6));
        }
        $supervisor->pool->shutDown();

        return $peak;
    }
}
