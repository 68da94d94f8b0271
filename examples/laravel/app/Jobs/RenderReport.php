<?php

declare(strict_types=1);

namespace App\Jobs;

use App\Backlog;
use Illuminate\Contracts\Queue\ShouldQueue;
use Illuminate\Queue\InteractsWithQueue;

/** Holds some memory while it waits, as a job does that builds a document and uploads it. */
final class RenderReport implements ShouldQueue
{
    use InteractsWithQueue;

    public function __construct(
        private readonly int $mb,
        private readonly int $ms,
    ) {}

    public function handle(Backlog $backlog): void
    {
        // Room for the document, beside the framework.
        ini_set('memory_limit', ($this->mb + 128) . 'M');
        $started = microtime(true);
        $cpuBefore = self::cpuSeconds();

        $document = str_repeat('x', $this->mb << 20);
        usleep($this->ms * 1000);
        $heldMb = memory_get_usage(real_usage: true) / (1 << 20);
        unset($document);

        $cores = (self::cpuSeconds() - $cpuBefore) / (microtime(true) - $started);
        $backlog->recordFinished($this->job->getQueue(), $cores, $heldMb);
    }

    private static function cpuSeconds(): float
    {
        $usage = getrusage();
        $microseconds = $usage['ru_utime.tv_usec'] + $usage['ru_stime.tv_usec'];

        return $usage['ru_utime.tv_sec'] + $usage['ru_stime.tv_sec'] + ($microseconds / 1e6);
    }
}
