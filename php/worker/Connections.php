<?php

declare(strict_types=1);

namespace QueueAutoscale\Worker;

use Illuminate\Contracts\Queue\Factory;
use Illuminate\Contracts\Queue\Queue;
use Illuminate\Queue\Console\WorkCommand;
use Illuminate\Queue\Worker;
use Illuminate\Queue\WorkerOptions;
use ReflectionProperty;

/**
 * Stands between Laravel's worker and its queue manager, so that each pop can be admitted.
 *
 * No event serves. A wait in `JobPopped` or `JobProcessing` spends the job's `retry_after` or its
 * timeout, and a refusal in `Looping` ends a worker that has `--max-time` or `--stop-when-empty`.
 *
 * @internal
 */
final class Connections implements Factory
{
    private function __construct(
        private readonly Factory $manager,
        private readonly Shift $shift,
    ) {}

    /** Called as `WorkerOptions` loads: the app has booted, and nothing has been popped. */
    public static function attach(): void
    {
        /** @var list<array{object?: object}> $frames */
        $frames = \debug_backtrace(\DEBUG_BACKTRACE_PROVIDE_OBJECT | \DEBUG_BACKTRACE_IGNORE_ARGS);
        foreach ($frames as $frame) {
            $command = $frame['object'] ?? null;
            if (!$command instanceof WorkCommand) {
                continue;
            }
            /** @var mixed $worker */
            $worker = (new ReflectionProperty(WorkCommand::class, 'worker'))->getValue($command);
            if ($worker instanceof Worker) {
                $worker->setManager(new self($worker->getManager(), new Shift($command->getLaravel(), $worker)));
            }

            return;
        }
    }

    /** The worker asks once for each round of its loop. Anyone else gets the connection itself. */
    public function connection(mixed $name = null): mixed
    {
        /** @var array{class?: string, function?: string, args?: list<string|object|null>} $caller */
        $caller = \debug_backtrace(0, 2)[1] ?? [];
        /** @var Queue $connection */
        $connection = $this->manager->connection($name);
        // These are the arguments of `daemon()` and of `runNextJob()`.
        [$queues, $options] = [$caller['args'][1] ?? '', $caller['args'][2] ?? null];
        if (($caller['class'] ?? null) !== Worker::class || !$options instanceof WorkerOptions) {
            return $connection;
        }
        $daemon = ($caller['function'] ?? null) === 'daemon';

        return $this->shift->beginRound($connection, (string) $name, \is_string($queues) ? $queues : '', $options, $daemon);
    }

    /** @param array<array-key, mixed> $arguments */
    public function __call(string $method, array $arguments): mixed
    {
        // @mago-expect analysis:string-member-selector
        return $this->manager->{$method}(...$arguments);
    }
}
