<?php

declare(strict_types=1);

namespace App\Jobs;

use App\Journal;
use Illuminate\Contracts\Queue\ShouldQueue;
use Illuminate\Queue\InteractsWithQueue;

/** Holds some memory while it waits, and writes its start and its end in the journal. */
abstract class Job implements ShouldQueue
{
    use InteractsWithQueue;

    public function __construct(
        public int $mb,
        public int $ms,
    ) {}

    public function handle(): void
    {
        ini_set('memory_limit', '-1');
        $journal = new Journal(storage_path());
        $facts = ['id' => $this->job->uuid(), 'class' => static::class, 'queue' => $this->job->getQueue()];
        $journal->add('started', $facts);
        $started = microtime(true);
        $cpuBefore = self::cpuSeconds();

        $this->work();

        $cores = (self::cpuSeconds() - $cpuBefore) / (microtime(true) - $started);
        // As in laravel-queue-metrics, this is the worker alone, once the job is over.
        $journal->add('finished', [...$facts, 'cores' => $cores, 'mb' => memory_get_usage(true) / (1 << 20)]);
    }

    protected function work(): void
    {
        $memory = str_repeat('x', $this->mb << 20);
        usleep($this->ms * 1000);
        unset($memory);
    }

    private static function cpuSeconds(): float
    {
        $usage = getrusage();
        $microseconds = $usage['ru_utime.tv_usec'] + $usage['ru_stime.tv_usec'];

        return $usage['ru_utime.tv_sec'] + $usage['ru_stime.tv_sec'] + ($microseconds / 1e6);
    }
}
