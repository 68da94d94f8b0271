<?php

require __DIR__ . '/app.inc';

/** Makes the calls of the package's manager, on a host with this many workers. */
final class Manager
{
    public readonly object $calculator;
    public readonly object $resolver;
    private int $workers = 0;

    public function __construct()
    {
        [$this->calculator, $this->resolver] = [calculator(), resolver()];
        $this->calculator->countHostWorkersWith(fn() => $this->workers);
    }

    /** Begins a cycle, and evaluates one queue. */
    public function cycle(int $workers, string $queue = 'default'): array
    {
        $this->calculator->invalidateCache();
        $this->resolver->observeWorkerPeakMemory([]);

        return $this->evaluate($workers, $queue);
    }

    public function evaluate(int $workers, string $queue): array
    {
        return calculate($this->calculator, $this->workers = $workers, $this->resolver->resolve('redis', $queue));
    }

    public function estimateMb(string $queue = 'default'): float
    {
        return $this->resolver->resolve('redis', $queue)->memoryMbPerWorker;
    }
}
