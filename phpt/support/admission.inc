<?php

// Drives admission as php/worker does. There are 300 MB for jobs, and an unseen class claims 200.

use QueueAutoscale\Native\Admission;

require __DIR__ . '/check.inc';

$host = Host::container(600, 276);
ini_set('queue_autoscale.record_dir', $host->path);

function startWorker(): ?string
{
    return Admission::start([], '/app', 'redis', 'default', true);
}

function payload(string $class): string
{
    return json_encode(['displayName' => "App\\{$class}"]);
}

/** Whether a job of this class may be popped now. */
function admits(string $class): bool
{
    for ($bodies = null; is_int($answer = Admission::ask('redis:default', true, $bodies));) {
        $bodies = [payload($class)];
    }
    Admission::foundEmpty();

    return $answer === true;
}

function beginJob(string $class): void
{
    Admission::ask('redis:default', false);
    Admission::begin(payload($class), '1');
}

/** A second worker, which does as it is told. It is forked before this process becomes one. */
final class Colleague
{
    public readonly int $pid;
    private mixed $socket;

    /** @param array<string, Closure> $orders */
    public function __construct(array $orders = [])
    {
        $orders += ['begin' => fn() => beginJob('Held'), 'finish' => fn() => Admission::finish(false)];
        [$this->socket, $theirs] = stream_socket_pair(STREAM_PF_UNIX, STREAM_SOCK_STREAM, 0);
        $this->pid = pcntl_fork();
        if ($this->pid > 0) {
            return;
        }
        fclose($this->socket);
        startWorker();
        while ($order = fgets($theirs)) {
            $orders[trim($order)]();
            fwrite($theirs, "done\n");
        }
        exit(0);
    }

    public function tell(string $order): void
    {
        fwrite($this->socket, "{$order}\n");
        fgets($this->socket);
    }

    public function reap(): int|string
    {
        fclose($this->socket);
        pcntl_waitpid($this->pid, $status);

        return pcntl_wifexited($status) ? pcntl_wexitstatus($status) : 'signal ' . pcntl_wtermsig($status);
    }
}
