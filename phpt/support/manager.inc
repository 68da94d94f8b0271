<?php

require __DIR__ . '/app.inc';
require __DIR__ . '/../../examples/manager/autoload.php';

/** The stand-in manager, over a pool whose size the test gives. */
final class Manager implements Example\Pool
{
    public readonly object $calculator;
    public readonly object $resolver;
    private readonly Example\Manager $manager;
    private int $workers = 0;

    public function __construct()
    {
        // 3.11 gives no list of settling workers, so a test can give its own or none.
        $this->manager = new Example\Manager($this, 'redis', version: '3.11');
        [$this->calculator, $this->resolver] = [$this->manager->calculator, $this->manager->resolver];
        $this->calculator->countHostWorkersWith($this->count(...));
    }

    /** Begins a cycle, and evaluates one queue. */
    public function cycle(int $workers, string $queue = 'default'): array
    {
        $this->manager->beginCycle();
        $this->resolver->observeWorkerPeakMemory([]);

        return $this->evaluate($workers, $queue);
    }

    public function evaluate(int $workers, string $queue): array
    {
        $this->resize($queue, $workers);

        return flat($this->manager->ceiling($queue));
    }

    public function estimateMb(string $queue = 'default'): float
    {
        return $this->resolver->resolve('redis', $queue)->memoryMbPerWorker;
    }

    public function count(?string $queue = null): int
    {
        return $this->workers;
    }

    public function workers(): array
    {
        return [];
    }

    public function resize(string $queue, int $target): void
    {
        $this->workers = $target;
    }
}
