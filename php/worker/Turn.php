<?php

declare(strict_types=1);

namespace QueueAutoscale\Worker;

use QueueAutoscale\Native\Admission;

/**
 * One worker's wait for the memory to pop from one queue.
 *
 * @internal
 */
final class Turn
{
    /** After a longer wait, Laravel must look for signals, restarts and other queues before a pop. */
    private const BRIEF_SECONDS = 0.1;

    /** A waiter goes round Laravel's loop this often. */
    private const ROUND_SECONDS = 1.0;

    private bool $canLook;

    private float $waited = 0.0;

    public function __construct(
        private readonly Loop $loop,
        private readonly Driver $driver,
        private readonly mixed $queue,
    ) {
        $this->canLook = $driver->head->canLook;
    }

    /** A step that gives null has settled nothing, and the worker asks again. */
    public function await(): Outcome
    {
        do {
            $answer = $this->ask();
            $outcome = match ($answer) {
                true => $this->admit(),
                false => $this->leave(),
                null => $this->passOver(),
                default => $this->seemsEmpty() ? $this->passOver() : $this->wait($answer),
            };
        } while ($outcome === null);

        return $outcome;
    }

    /**
     * True to pop, false to exit, the seconds to wait, or null if a look found no job.
     *
     * @mago-expect lint:halstead
     */
    private function ask(): bool|float|null
    {
        $name = $this->driver->nameOf($this->queue);
        $answer = Admission::ask($name, $this->canLook);
        while (\is_int($answer)) {
            $bodies = $this->driver->head->look($this->queue, (int) $answer);
            if ($bodies === []) {
                return null;
            }
            $this->canLook = $bodies !== null;
            $answer = Admission::ask($name, $this->canLook, $bodies);
        }

        return $answer;
    }

    /** Asked once a round. A driver's count may be wrong, and must not end a worker that has jobs. */
    private function seemsEmpty(): bool
    {
        return (
            !$this->canLook
            && $this->waited === 0.0
            && !$this->loop->stopsWhenEmpty()
            && $this->driver->countsNoJob($this->queue)
        );
    }

    private function admit(): ?Outcome
    {
        if ($this->waited === 0.0 || $this->waited <= self::BRIEF_SECONDS && !$this->loop->isInterrupted()) {
            return Outcome::Admitted;
        }
        Admission::postpone();

        return $this->goRound();
    }

    private function leave(): Outcome
    {
        $this->loop->leave();

        return Outcome::RoundIsOver;
    }

    private function passOver(): Outcome
    {
        Admission::foundEmpty();

        return Outcome::QueueIsEmpty;
    }

    private function wait(float $seconds): ?Outcome
    {
        if ($this->waited >= self::ROUND_SECONDS || $this->loop->isInterrupted()) {
            return $this->goRound();
        }
        \usleep(\max(0, (int) ($seconds * 1e6)));
        $this->waited += $seconds;

        return null;
    }

    private function goRound(): ?Outcome
    {
        $this->waited = 0.0;

        return $this->loop->goRound() ? Outcome::RoundIsOver : null;
    }
}
