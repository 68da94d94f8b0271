<?php

declare(strict_types=1);

namespace QueueAutoscale\Worker;

use Illuminate\Console\Events\CommandStarting;
use Illuminate\Container\Container;
use Illuminate\Contracts\Foundation\Application;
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
 * @mago-expect lint:cyclomatic-complexity
 */
final class Connections implements Factory
{
    private function __construct(
        private readonly Factory $manager,
        private readonly Shift $shift,
    ) {}

    /** Called as `WorkerOptions` loads, which is nearly always just before the worker's loop. */
    public static function attach(): void
    {
        // Lumen's app lacks that contract, and the queue can be used with no app at all.
        /** @var object|null $app */
        $app = \class_exists(Container::class, false) ? Container::getInstance() : null;
        if (!$app instanceof Application) {
            return;
        }
        /** @var list<array{object?: object}> $frames */
        $frames = \debug_backtrace(\DEBUG_BACKTRACE_PROVIDE_OBJECT | \DEBUG_BACKTRACE_IGNORE_ARGS);
        foreach (\array_column($frames, 'object') as $command) {
            if (!$command instanceof WorkCommand) {
                continue;
            }
            self::wrap($app, (new ReflectionProperty(WorkCommand::class, 'worker'))->getValue($command));

            return;
        }
        // The app has loaded it while it boots.
        $app->make('events')->listen(CommandStarting::class, static function (CommandStarting $event) use ($app): void {
            if (\in_array($event->command, ['queue:work', 'horizon:work'], true)) {
                self::wrap($app, $app->make('queue.worker'));
            }
        });
    }

    private static function wrap(Application $app, mixed $worker): void
    {
        if ($worker instanceof Worker && !$worker->getManager() instanceof self) {
            $worker->setManager(new self($worker->getManager(), new Shift($app, $worker)));
        }
    }

    /** The worker asks once for each round of its loop. Anyone else gets the connection itself. */
    public function connection(mixed $name = null): mixed
    {
        /** @var array{class?: string, function?: string, args?: list<string|object|null>} $caller */
        $caller = \debug_backtrace(0, 2)[1] ?? [];
        /** @var object $connection */
        $connection = $this->manager->connection($name);
        // These are the arguments of `daemon()` and of `runNextJob()`.
        [$queues, $options] = [$caller['args'][1] ?? '', $caller['args'][2] ?? null];
        $isWorker = ($caller['class'] ?? null) === Worker::class;
        if (!$isWorker || !$options instanceof WorkerOptions || !$connection instanceof Queue) {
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
