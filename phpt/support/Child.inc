<?php

/** A real child that looks like a worker, holds this many MB, and lives until its input is closed. */
final class Child
{
    public readonly int $pid;
    private mixed $process;
    private array $pipes = [];

    public function __construct(string $queue, int $mb = 0)
    {
        $code = "\$held = str_repeat('x', {$mb} << 20); echo \"ready\\n\"; fgets(STDIN);";
        $command = [PHP_BINARY, '-n', '-d', 'memory_limit=-1', '-r', $code, '--', 'queue:work', 'redis', "--queue={$queue}"];
        $this->process = proc_open($command, [['pipe', 'r'], ['pipe', 'w']], $this->pipes);
        $this->pid = proc_get_status($this->process)['pid'];
        fgets($this->pipes[1]);
    }

    /** It stays a zombie until it is reaped. */
    public function dismiss(): void
    {
        fwrite($this->pipes[0], "\n");
    }

    public function reap(): int
    {
        return proc_close($this->process);
    }
}
