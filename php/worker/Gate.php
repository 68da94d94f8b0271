<?php

declare(strict_types=1);

namespace QueueAutoscale\Worker;

use Illuminate\Contracts\Queue\Job;
use Illuminate\Contracts\Queue\Queue;
use QueueAutoscale\Native\Admission;

/**
 * A connection whose `pop()` first claims memory, and waits for it holding no job.
 *
 * @internal
 */
final class Gate
{
    private ?Driver $driver = null;

    private bool $roundIsOver = false;

    public function __construct(
        private readonly Shift $shift,
        public readonly Loop $loop,
    ) {}

    public function open(Queue $connection): self
    {
        $this->loop->restore();
        $this->roundIsOver = false;
        if ($this->driver?->connection !== $connection) {
            $this->driver = new Driver($connection);
        }

        return $this;
    }

    public function pop(mixed $queue = null, mixed $index = 0): ?object
    {
        $driver = $this->driver;
        if ($driver === null || $this->roundIsOver) {
            return null;
        }
        $job = $this->popAdmitted($driver, $queue, $index);
        if ($job === null && !$this->roundIsOver && $driver->block($queue, $index)) {
            $job = $this->popAdmitted($driver, $queue, $index);
        }
        // A queue that we waited for has a job too.
        $driver->noteOutcome($index, $job !== null || $this->roundIsOver);

        return $job;
    }

    public function getConnectionName(): mixed
    {
        return $this->driver?->connection->getConnectionName();
    }

    /** @param array<array-key, mixed> $arguments */
    public function __call(string $method, array $arguments): mixed
    {
        // @mago-expect analysis:string-member-selector
        return $this->driver?->connection->{$method}(...$arguments);
    }

    private function popAdmitted(Driver $driver, mixed $queue, mixed $index): ?object
    {
        $outcome = $this->shift->guard((new Turn($this->loop, $driver, $queue))->await(...)) ?? Outcome::Admitted;
        $this->shift->log->write(Admission::takeLog());
        $this->roundIsOver = $outcome === Outcome::RoundIsOver;
        if ($outcome !== Outcome::Admitted) {
            return null;
        }
        $job = null;
        try {
            return $job = $driver->pop($queue, $index);
        } finally {
            $job instanceof Job ? $this->shift->begin($job) : $this->shift->guard(Admission::foundEmpty(...));
        }
    }
}
