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
        public readonly float $peakMb,
        public readonly int $exits,
        public readonly array $cycles,
    ) {}

    public function mostWorkers(): int
    {
        return (int) max(array_column($this->cycles, 'workers'));
    }

    public function __toString(): string
    {
        return sprintf(
            '%4d jobs, %d kills, peak %d MB, %d exits, up to %d workers',
            $this->jobs,
            $this->kills,
            $this->peakMb,
            $this->exits,
            $this->mostWorkers(),
        );
    }
}
