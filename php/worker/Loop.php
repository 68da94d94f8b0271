<?php

declare(strict_types=1);

namespace QueueAutoscale\Worker;

use Illuminate\Contracts\Foundation\Application;
use Illuminate\Queue\Worker;
use Illuminate\Queue\WorkerOptions;
use QueueAutoscale\Native\Admission;
use ReflectionMethod;
use RuntimeException;

/**
 * Steers Laravel's loop through its options. A waiter returns no job once a second, so that Laravel
 * itself obeys signals, maintenance mode, `queue:restart` and `--max-time`.
 *
 * @internal
 */
final class Loop
{
    /** The round that a waiter ends must not be taken for an empty queue. */
    private const NOT_EMPTY = ['sleep' => 0, 'stopWhenEmpty' => false, 'stopWhenEmptyFor' => 0];

    /** @var array<string, scalar|null> The options that were changed, as the user gave them. */
    private array $given = [];

    private readonly bool $mayWait;

    private bool $wasToldToLeave = false;

    /** @var list{mixed}|null What the cache said of `queue:restart` when it was first asked. */
    private ?array $lastRestart = null;

    public function __construct(
        private readonly Application $app,
        private readonly Worker $worker,
        public readonly WorkerOptions $options,
        private readonly bool $daemon,
    ) {
        $this->mayWait = $daemon || !Admission::isListenedTo();
    }

    public function isInterrupted(): bool
    {
        return $this->worker->shouldQuit || $this->worker->paused || !$this->mayWait;
    }

    public function stopsWhenEmpty(): bool
    {
        return $this->options->stopWhenEmpty || ($this->options->stopWhenEmptyFor ?? 0) > 0;
    }

    /** Says whether to return to Laravel. With `--once` there is no next round, so it waits on. */
    public function goRound(): bool
    {
        $isHalted = $this->worker->paused || !$this->options->force && $this->app->isDownForMaintenance();
        if ($this->daemon && !$isHalted) {
            $this->change(self::NOT_EMPTY);
        }

        return $this->daemon || $isHalted || $this->isInterrupted() || $this->wasRestarted();
    }

    /** As `--memory` does, with the status that every supervisor restarts. */
    public function leave(): void
    {
        // A worker that went on asking would be told to leave for ever, and never take a job.
        if ($this->wasToldToLeave) {
            throw new RuntimeException('the worker does not obey --memory, and so cannot be made to leave');
        }
        $this->wasToldToLeave = true;
        $this->change(['memory' => 1] + self::NOT_EMPTY);
    }

    public function restore(): void
    {
        $this->set($this->given);
        $this->given = [];
    }

    /** Laravel does not ask this with `--once`, but a long wait would let old code take a new job. */
    private function wasRestarted(): bool
    {
        $restart = [(new ReflectionMethod(Worker::class, 'getTimestampOfLastQueueRestart'))->invoke($this->worker)];
        $this->lastRestart ??= $restart;

        return $restart !== $this->lastRestart;
    }

    /** @param array<string, scalar> $options */
    private function change(array $options): void
    {
        /** @var array<string, scalar|null> $current Older versions of Laravel lack some. */
        $current = \array_intersect_key(\get_object_vars($this->options), $options);
        $this->given += $current;
        $this->set(\array_intersect_key($options, $current));
    }

    /** @param array<string, scalar|null> $options */
    private function set(array $options): void
    {
        foreach ($options as $option => $value) {
            // @mago-expect analysis:string-member-selector
            $this->options->{$option} = $value;
        }
    }
}
