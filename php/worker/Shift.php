<?php

declare(strict_types=1);

namespace QueueAutoscale\Worker;

use Illuminate\Contracts\Foundation\Application;
use Illuminate\Contracts\Queue\Job;
use Illuminate\Contracts\Queue\Queue;
use Illuminate\Queue\Events\JobExceptionOccurred;
use Illuminate\Queue\Events\JobProcessed;
use Illuminate\Queue\Events\WorkerStopping;
use Illuminate\Queue\Worker;
use Illuminate\Queue\WorkerOptions;
use QueueAutoscale\Glue\App;
use QueueAutoscale\Native\Admission;
use ReflectionMethod;
use Throwable;

/**
 * One worker under admission, from its first pop until it stops.
 *
 * @internal
 */
final class Shift
{
    public readonly Log $log;

    private ?Gate $gate = null;

    private ?Job $job = null;

    private bool $stoodAside = false;

    public function __construct(
        private readonly Application $app,
        private readonly Worker $worker,
    ) {
        $this->log = new Log($app);
        $events = $app->make('events');
        // A sync job inside a job fires these too, so each is matched to the very job that was popped.
        $events->listen(JobProcessed::class, function (JobProcessed $event): void {
            $this->finish($event->job, complete: !$event->job->hasFailed());
        });
        $events->listen(JobExceptionOccurred::class, function (JobExceptionOccurred $event): void {
            $this->finish($event->job, complete: false);
        });
        // After a timeout the worker kills itself, which must not look like an OOM kill.
        $events->listen(WorkerStopping::class, function (): void {
            $lines = Admission::takeLog();
            $this->stop();
            $this->log->write($lines);
        });
    }

    /**
     * The connection to pop from in this round.
     *
     * @mago-expect lint:no-boolean-flag-parameter (a fact about the worker, which is passed on)
     */
    public function beginRound(Queue $connection, string $name, string $queues, WorkerOptions $options, bool $daemon): object
    {
        // An app's listener can keep an event from reaching ours.
        $this->finish($this->job, complete: false);
        if ($this->gate?->loop->options !== $options) {
            $this->guard(function () use ($name, $queues, $options, $daemon): void {
                $this->stop();
                $refusal = (new ReflectionMethod($this->worker, 'getNextJob'))->class === Worker::class
                    ? Admission::start(App::settings(), $this->app->basePath(), $name, $queues, $daemon)
                    : $this->worker::class . ' fetches jobs in its own way';
                if ($refusal !== null) {
                    $this->standAside($refusal);

                    return;
                }
                $this->gate = new Gate($this, new Loop($this->app, $this->worker, $options, $daemon));
            });
        }

        return $this->gate?->open($connection) ?? $connection;
    }

    public function begin(Job $job): void
    {
        $this->job = $job;
        // Other drivers may give an id that is no string.
        $this->guard(static fn() => Admission::begin((string) $job->getRawBody(), (string) $job->getJobId()));
    }

    /**
     * Runs a step of ours. If it throws, admission ends and the worker goes on without it.
     *
     * @template T
     * @param callable(): T $step
     * @return T|null
     */
    public function guard(callable $step): mixed
    {
        if ($this->stoodAside) {
            return null;
        }
        try {
            return $step();
        } catch (Throwable $fault) {
            $this->standAside($fault->getMessage());

            return null;
        }
    }

    /** @mago-expect lint:no-boolean-flag-parameter (a fact about the job, which is passed on) */
    private function finish(?Job $job, bool $complete): void
    {
        if ($job === null || $job !== $this->job) {
            return;
        }
        $this->job = null;
        // The job is done, so our time must not run into its timeout. alarm() rounds what is left.
        $secondsLeft = \function_exists('pcntl_alarm') ? \pcntl_alarm(0) : 0;
        try {
            if ($this->guard(Admission::shouldGiveBack(...))) {
                $this->giveBack();
            }
            $this->guard(static fn() => Admission::finish($complete, $complete && $job->isReleased()));
            $this->log->write(Admission::takeLog());
        } finally {
            if ($secondsLeft > 0) {
                \pcntl_alarm($secondsLeft + 1);
            }
        }
    }

    /** PHP and malloc keep what a job has freed, for their own next use. */
    private function giveBack(): void
    {
        try {
            if (\gc_enabled()) {
                \gc_collect_cycles();
            }
        } catch (Throwable $fromDestructor) {
            $this->app->make('Illuminate\Contracts\Debug\ExceptionHandler')->report($fromDestructor);
        }
        \gc_mem_caches();
        Admission::trim();
    }

    private function standAside(string $reason): void
    {
        $this->stop();
        $this->stoodAside = true;
        $this->log->write(Admission::stoodAside($reason));
    }

    private function stop(): void
    {
        $this->gate?->loop->restore();
        [$this->gate, $this->job] = [null, null];
        Admission::stop();
    }
}
