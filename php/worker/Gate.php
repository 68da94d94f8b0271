<?php

declare(strict_types=1);

namespace QueueAutoscale\Worker;

use Illuminate\Contracts\Queue\Job;
use Illuminate\Contracts\Queue\Queue;
use QueueAutoscale\Native\Admission;
use Throwable;

/**
 * A connection whose `pop()` first claims memory, and waits for it holding no job.
 *
 * @internal
 */
final class Gate
{
    /** After a longer wait, Laravel must look for signals, restarts and other queues before a pop. */
    private const BRIEF_SECONDS = 0.1;

    /** A waiter goes round Laravel's loop this often. */
    private const ROUND_SECONDS = 1.0;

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

    public function pop(mixed $queue = null, mixed $index = 0): mixed
    {
        $driver = $this->driver;
        if ($driver === null || $this->roundIsOver) {
            return null;
        }
        $job = $this->popAdmitted($driver, $queue, $index);
        if ($job === null && !$this->roundIsOver && $driver->block($queue, $index)) {
            $job = $this->popAdmitted($driver, $queue, $index);
        }
        $driver->noteOutcome($index, $job);

        return $job;
    }

    public function getConnectionName(): mixed
    {
        return $this->driver?->connection->getConnectionName();
    }

    /** @param array<array-key, mixed> $arguments */
    public function __call(string $method, array $arguments): mixed
    {
        return \call_user_func_array([$this->driver?->connection, $method], $arguments);
    }

    private function popAdmitted(Driver $driver, mixed $queue, mixed $index): mixed
    {
        $admitted = $this->shift->guard(fn(): bool => $this->admit($driver, $queue)) ?? true;
        $this->shift->log(Admission::takeLog());
        if (!$admitted) {
            return null;
        }
        $job = null;
        try {
            return $job = $driver->pop($queue, $index);
        } finally {
            $job instanceof Job ? $this->shift->begin($job) : $this->shift->guard(Admission::foundEmpty(...));
        }
    }

    /** False if the queue is empty, or this round has ended without room. */
    private function admit(Driver $driver, mixed $queue): bool
    {
        $name = $driver->nameOf($queue);
        $canLook = $driver->canLook;
        $waited = 0.0;
        $bodies = null;
        while (true) {
            $answer = Admission::ask($name, $canLook, $bodies);
            $bodies = null;
            if ($answer === false) {
                $this->roundIsOver = true;
                $this->loop->leave();

                return false;
            }
            if (\is_int($answer)) {
                $bodies = $driver->look($queue, $answer);
                $canLook = $bodies !== null;
            }
            if ($bodies === [] || \is_float($answer) && !$canLook && $waited === 0.0 && $this->seemsEmpty($driver, $queue)) {
                Admission::foundEmpty();

                return false;
            }
            if (\is_int($answer)) {
                continue;
            }
            if ($answer === true && $waited <= self::BRIEF_SECONDS && ($waited === 0.0 || !$this->loop->isInterrupted())) {
                return true;
            }
            if ($answer === true || $waited >= self::ROUND_SECONDS || $this->loop->isInterrupted()) {
                if ($answer === true) {
                    Admission::postpone();
                }
                if ($this->roundIsOver = $this->loop->goRound()) {
                    return false;
                }
                $waited = 0.0;
                continue;
            }
            \usleep((int) ($answer * 1e6));
            $waited += $answer;
        }
    }

    /** A driver's count may be wrong, and with `--stop-when-empty` that would strand jobs. */
    private function seemsEmpty(Driver $driver, mixed $queue): bool
    {
        try {
            return !$this->loop->options->stopWhenEmpty && $driver->connection->size($queue) === 0;
        } catch (Throwable) {
            return false;
        }
    }
}
