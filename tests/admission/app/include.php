<?php

declare(strict_types=1);

use Illuminate\Cache\Events\CacheHit;
use Illuminate\Cache\Events\CacheMissed;
use Illuminate\Database\Events\QueryExecuted;
use Illuminate\Queue\Connectors\ConnectorInterface;
use Illuminate\Queue\DatabaseQueue;
use Illuminate\Queue\WorkerOptions;

require __DIR__ . '/jobs.php';

if (getenv('TEST_LOADS_WORKER_OPTIONS')) {
    class_exists(WorkerOptions::class);
}

$mark = static fn(string $name) => file_put_contents(storage_path("{$name}-" . getmypid()), '.', FILE_APPEND);

// A worker reads this key as it starts and at the end of each round, even while it is paused.
$app['events']->listen([CacheHit::class, CacheMissed::class], static function (object $event) use ($mark): void {
    if ($event->key === 'illuminate:queue:restart') {
        $mark('round');
    }
});
$app['events']->listen(static function (QueryExecuted $query) use ($mark): void {
    if (str_starts_with($query->sql, 'select "payload"')) {
        $mark('look');
    }
});
$app->terminating(static fn() => file_put_contents(storage_path('threads'), count(glob('/proc/self/task/*'))));

$app->booted(static fn() => $app['queue']->extend('custom', static fn() => new class implements ConnectorInterface {
    public function connect(array $config): DatabaseQueue
    {
        $arguments = [app('db')->connection(), 'jobs', 'default', 90];

        return match ($config['overrides']) {
            'pop' => new class(...$arguments) extends DatabaseQueue {
                public function pop($queue = null)
                {
                    return parent::pop($queue);
                }
            },
            'query' => new class(...$arguments) extends DatabaseQueue {
                protected function getNextAvailableJob($queue)
                {
                    return parent::getNextAvailableJob($queue) ?? parent::getNextAvailableJob('overflow');
                }
            },
        };
    }
}));

return [
    'queue.default' => getenv('TEST_CONNECTION'),
    'queue.connections.blocking-redis' => [...config('queue.connections.redis'), 'block_for' => 50],
    'queue.connections.own-pop' => ['driver' => 'custom', 'overrides' => 'pop'],
    'queue.connections.own-query' => ['driver' => 'custom', 'overrides' => 'query'],
];
