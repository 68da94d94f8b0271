<?php

declare(strict_types=1);

namespace Example;

use Closure;

/** A pool of child processes. */
final class ProcessPool implements Pool
{
    /** @var array<int, Process> by pid, with those that are finishing their last job */
    private array $processes = [];

    /** @var array<int, Worker> by pid */
    private array $workers = [];

    /**
     * @param Closure(string): Process $start starts a worker for a queue
     * @param ?Closure(Worker, int): void $exited hears of a worker that ended unasked, and of its status
     */
    public function __construct(
        private readonly Closure $start,
        private readonly ?Closure $exited = null,
    ) {}

    public function count(?string $queue = null): int
    {
        return count($queue === null ? $this->workers() : $this->on($queue));
    }

    public function workers(): array
    {
        foreach ($this->processes as $pid => $process) {
            if ($process->isRunning()) {
                continue;
            }
            if (isset($this->workers[$pid])) {
                $this->exited?->__invoke($this->workers[$pid], $process->wait());
            }
            unset($this->processes[$pid], $this->workers[$pid]);
        }

        return array_values($this->workers);
    }

    public function resize(string $queue, int $target): void
    {
        $workers = $this->on($queue);
        // The package stops a queue's oldest workers first.
        array_map($this->drain(...), array_slice($workers, 0, max(count($workers) - $target, 0)));

        for ($count = count($workers); $count < $target; $count++) {
            $process = ($this->start)($queue);
            $this->processes[$process->pid] = $process;
            $this->workers[$process->pid] = new Worker($process->pid, $queue, microtime(true));
        }
    }

    /** Returns when every worker has finished its job and gone. */
    public function shutDown(): void
    {
        array_map($this->drain(...), $this->workers());
        array_map(static fn(Process $process): int => $process->wait(), $this->processes);
    }

    /** @return list<Worker> */
    private function on(string $queue): array
    {
        return array_values(array_filter($this->workers(), static fn(Worker $w): bool => $w->queue === $queue));
    }

    private function drain(Worker $worker): void
    {
        $this->processes[$worker->pid]->signal(Process::SIGTERM);
        unset($this->workers[$worker->pid]);
    }
}
