<?php

declare(strict_types=1);

namespace App\Pool;

use Symfony\Component\Process\Process;

/** A `queue:work` child, started with the arguments that the package gives its own. */
final class Worker
{
    public const CONNECTION = 'database';

    public readonly int $pid;
    public readonly float $startedAt;
    public bool $draining = false;
    private readonly Process $process;

    public function __construct(
        public readonly string $queue,
    ) {
        $this->process = new Process(
            [
                PHP_BINARY,
                base_path('artisan'),
                'queue:work',
                self::CONNECTION,
                "--queue={$queue}",
                '--tries=1',
                '--max-time=3600',
                '--sleep=1',
            ],
            env: ['LARAVEL_AUTOSCALE_WORKER' => 'true'],
            timeout: null,
        );
        // A worker logs its errors to stderr. Its line for each job would drown the breakdowns.
        $this->process->start(static function (string $stream, string $text): void {
            if ($stream === Process::ERR) {
                fwrite(STDERR, $text);
            }
        });
        $this->pid = (int) $this->process->getPid();
        $this->startedAt = microtime(true);
    }

    public function isRunning(): bool
    {
        return $this->process->isRunning();
    }

    /** The worker exits once its current job is done. */
    public function drain(): void
    {
        $this->draining = true;
        posix_kill($this->pid, SIGTERM);
    }

    public function stop(): void
    {
        $this->process->stop();
    }
}
