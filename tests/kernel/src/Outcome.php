<?php

declare(strict_types=1);

namespace QueueAutoscale\Tests\Kernel;

use Stringable;

final class Outcome implements Stringable
{
    /** @param list<array<string, string>> $cycles */
    public function __construct(
        public readonly int $jobs,
        public readonly int $kills,
        public readonly array $cycles,
        public readonly string $log,
    ) {}

    public function mostWorkers(): int
    {
        return (int) max(array_column($this->cycles, 'workers'));
    }

    public function __toString(): string
    {
        return "{$this->jobs} jobs, {$this->kills} kills, {$this->mostWorkers()} workers";
    }
}
