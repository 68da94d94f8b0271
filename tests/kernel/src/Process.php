<?php

declare(strict_types=1);

namespace QueueAutoscale\Tests\Kernel;

/** A direct child of this process, started without a shell. */
final class Process
{
    public const SIGKILL = 9;

    public readonly int $pid;

    public readonly float $startedAt;

    /** @var resource */
    private readonly mixed $handle;

    private ?int $exitStatus = null;

    /** @param list<string> $command */
    public function __construct(array $command, ?string $log = null)
    {
        $pipes = [];
        $output = $log === null ? [] : [1 => ['file', $log, 'a'], 2 => ['file', $log, 'a']];
        $this->handle = proc_open($command, $output, $pipes);
        $this->startedAt = Guest::clock();
        $this->pid = $this->poll()['pid'];
    }

    public function isRunning(): bool
    {
        return $this->exitStatus === null && $this->poll()['running'];
    }

    /** The status as a shell gives it: 128 plus the signal for a process that was killed. */
    public function wait(): int
    {
        while ($this->isRunning()) {
            usleep(50_000);
        }

        return $this->exitStatus;
    }

    public function kill(): void
    {
        proc_terminate($this->handle, self::SIGKILL);
        $this->wait();
    }

    /** PHP 8.2 reports the exit status only once. */
    private function poll(): array
    {
        $status = proc_get_status($this->handle);
        if (!$status['running']) {
            $this->exitStatus = $status['signaled'] ? 128 + $status['termsig'] : $status['exitcode'];
        }

        return $status;
    }
}
