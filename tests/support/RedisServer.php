<?php

declare(strict_types=1);

namespace Tests\Support;

use RuntimeException;
use Symfony\Component\Process\Process;

final class RedisServer
{
    public readonly int $port;
    private readonly Process $process;

    public function __construct(string $folder)
    {
        $socket = stream_socket_server('tcp://127.0.0.1:0');
        $this->port = parse_url(stream_socket_get_name($socket, remote: false), PHP_URL_PORT);
        fclose($socket);

        $this->process = new Process([
            'redis-server',
            '--bind',
            '127.0.0.1',
            '--port',
            $this->port,
            '--save',
            '',
        ], $folder);
        $this->process->start();
        // The iterator begins with what was printed before it was made, which waitUntil() would miss.
        foreach ($this->process->getIterator(Process::ITER_KEEP_OUTPUT) as $text) {
            if (str_contains($text, 'Ready to accept')) {
                return;
            }
        }
        throw new RuntimeException("redis-server did not start:\n" . $this->process->getOutput());
    }

    public function stop(): void
    {
        $this->process->stop();
    }
}
