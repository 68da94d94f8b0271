<?php

declare(strict_types=1);

namespace Example;

/** A direct child of this process, started without a shell. */
final class Process
{
    public const SIGKILL = 9;
    public const SIGTERM = 15;

    public readonly int $pid;

    /** @var resource */
    private readonly mixed $handle;

    private ?int $exitStatus = null;

    /**
     * @param list<string> $command
     * @param array<int, string> $files where output goes, by descriptor; the others are inherited
     * @param array<string, string> $env added to this process's environment
     */
    public function __construct(array $command, array $files = [], array $env = [])
    {
        $pipes = [];
        $streams = array_map(static fn(string $file): array => ['file', $file, 'a'], $files);
        $this->handle = proc_open($command, $streams, $pipes, env_vars: [...getenv(), ...$env]);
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

    public function signal(int $signal): void
    {
        if ($this->isRunning()) {
            proc_terminate($this->handle, $signal);
        }
    }

    /**
     * PHP 8.2 reports the exit status only once.
     *
     * @return array<string, mixed>
     */
    private function poll(): array
    {
        $status = proc_get_status($this->handle);
        if (!$status['running']) {
            $this->exitStatus = $status['signaled'] ? 128 + $status['termsig'] : $status['exitcode'];
        }

        return $status;
    }
}
