<?php

declare(strict_types=1);

namespace App\Console;

use App\Jobs\RenderReport;
use App\Jobs\SendEmail;
use App\Journal;
use App\Room;
use Example\Decision;
use Example\Manager;
use Example\Process;
use Example\ProcessPool;
use Illuminate\Console\Command;
use Illuminate\Support\Facades\DB;
use Illuminate\Support\Facades\Queue;

use function QueueAutoscale\explain;

final class SuperviseCommand extends Command
{
    /** @var string */
    protected $signature = 'example:supervise
        {--jobs=100 : Light jobs to push on each queue}
        {--mb=32 : Memory that a light job holds, in MB}
        {--ms=1000 : Time that a job takes, in milliseconds}
        {--heavy-jobs=0 : Heavy jobs to push on each queue, as a batch among the light ones}
        {--heavy-mb=200 : Memory that a heavy job holds, in MB}
        {--room-mb= : Set memory_limit_mb this far above the memory now in use}
        {--queues=default : Queue names, separated by commas}
        {--min=0 : Fewest workers on each queue}
        {--max=16 : Most workers on each queue}
        {--interval=2 : Seconds between cycles}
        {--timeout=600 : Seconds after which the run gives up}';

    /** @var string */
    protected $description = 'Push a backlog, and work it off with as many workers as this host can run (-v says why)';

    private bool $interrupted = false;

    public function handle(): int
    {
        if (!extension_loaded('queue_autoscale')) {
            $this->error('The queue_autoscale extension is not loaded. scripts/run builds and loads it.');

            return self::FAILURE;
        }
        if ($this->option('room-mb') !== null) {
            $roomMb = (int) $this->option('room-mb');
            $this->line(sprintf(
                'memory_limit_mb is %d: the memory now in use, and %d MB.',
                Room::limitTo($roomMb),
                $roomMb,
            ));
        }

        $queues = explode(',', $this->option('queues'));
        $journal = new Journal(storage_path());
        $pool = new ProcessPool($this->startWorker(...));
        $pushed = array_sum(array_map($this->push(...), $queues));
        $peak = $this->supervise($queues, $pool, $journal);

        $finished = count($journal->read('finished'));
        $failed = DB::table('failed_jobs')->count();
        $this->line("{$finished} of {$pushed} jobs finished, {$failed} failed, with up to {$peak} workers.");
        if ($this->getApplication()->has('queue:capacity')) {
            $this->call('queue:capacity');
        }
        $pool->shutDown();

        return $finished === $pushed ? self::SUCCESS : self::FAILURE;
    }

    private function push(string $queue): int
    {
        $ms = (int) $this->option('ms');
        $jobs = array_fill(0, (int) $this->option('jobs'), new SendEmail((int) $this->option('mb'), $ms));
        $batch = array_fill(
            0,
            (int) $this->option('heavy-jobs'),
            new RenderReport((int) $this->option('heavy-mb'), $ms),
        );
        array_splice($jobs, intdiv(count($jobs), 2), 0, $batch);
        Queue::bulk($jobs, queue: $queue);

        return count($jobs);
    }

    /** With the arguments that the package gives its workers. Errors go to stderr; the line for each job is dropped. */
    private function startWorker(string $queue): Process
    {
        $work = [
            'queue:work',
            config('queue.default'),
            "--queue={$queue}",
            '--tries=1',
            '--max-time=3600',
            '--sleep=1',
        ];

        return new Process(
            [PHP_BINARY, base_path('artisan'), ...$work],
            [1 => '/dev/null'],
            Manager::WORKER_ENVIRONMENT,
        );
    }

    /**
     * @param list<string> $queues
     * @return int the size of the pool at its largest
     */
    private function supervise(array $queues, ProcessPool $pool, Journal $journal): int
    {
        $manager = $this->laravel->make(Manager::class, ['pool' => $pool, 'connection' => config('queue.default')]);
        $this->trap([SIGINT, SIGTERM], fn(): bool => $this->interrupted = true);
        $started = microtime(true);
        $peak = 0;

        while (array_sum(array_map(Queue::size(...), $queues)) > 0 && !$this->interrupted) {
            $elapsed = microtime(true) - $started;
            if ($elapsed > (float) $this->option('timeout')) {
                $this->error('Out of time: see --timeout.');
                break;
            }

            $manager->beginCycle();
            $finished = collect($journal->read('finished'));
            foreach ($queues as $queue) {
                $manager->measure($queue, $finished->whereStrict('queue', $queue)->values()->all());
                // The strategy is a worker for each job.
                $jobs = Queue::size($queue);
                $decision = $manager->scale($queue, $jobs, (int) $this->option('min'), (int) $this->option('max'));
                $this->report(sprintf('[%5.1fs] %s: %d jobs left', $elapsed, $queue, $jobs), $queue, $decision);
            }
            $peak = max($peak, $pool->count());
            usleep((int) ((float) $this->option('interval') * 1e6));
        }

        return $peak;
    }

    private function report(string $heading, string $queue, Decision $decision): void
    {
        $line = "{$heading}, {$decision->workersBefore} -> {$decision->capacity->finalMaxWorkers} workers";
        if ($decision->host->finalMaxWorkers <= $decision->capacity->finalMaxWorkers) {
            $line .= " (limit: {$decision->host->limitingFactor->value})";
        }
        $workers = collect(explain()['workers'])->firstWhere('workload', config('queue.default') . ":{$queue}");
        if (isset($workers['waiting'])) {
            $line .= ", {$workers['running']} running, {$workers['waiting']} waiting for memory";
        }
        $this->output->writeln($line, $this->output::OUTPUT_RAW);

        foreach ($decision->capacity->getFormattedDetails() as $label => $text) {
            $this->line("    {$label}: {$text}", verbosity: 'v');
        }
    }
}
