<?php

declare(strict_types=1);

namespace Tests\Support;

use Symfony\Component\Process\Process;

/** A quiet host whose cgroup's usage follows the real memory of a pool. Nothing enforces the limit: tests check the peak. */
final class MeteredHost
{
    public readonly string $root;
    private readonly QuietHost $host;
    private ?Process $meter = null;

    public function __construct(int $limitMb)
    {
        $this->host = new QuietHost($limitMb, usedMb: 0);
        $this->root = $this->host->root;
    }

    public function watch(Process $supervisor): void
    {
        $command = [
            PHP_BINARY,
            '-n',
            __DIR__ . '/meter.php',
            $supervisor->getPid(),
            "{$this->root}/peak",
            ...$this->host->usageFiles(),
        ];
        $this->meter = new Process($command, timeout: null);
        $this->meter->start();
    }

    public function peakMb(): int
    {
        return (int) file_get_contents("{$this->root}/peak") >> 20;
    }
}
