<?php

declare(strict_types=1);

namespace QueueAutoscale\Worker;

use Illuminate\Contracts\Queue\Queue;
use Illuminate\Database\Query\Builder;
use Illuminate\Queue\DatabaseQueue;
use Illuminate\Queue\RedisQueue;
use ReflectionMethod;
use ReflectionProperty;
use Throwable;

/**
 * Shows the next jobs of a Redis or database queue without taking them.
 *
 * @internal
 */
final class Head
{
    /** Any other class that has one of these methods of its own may take its jobs from anywhere. */
    private const KNOWN_CLASSES = [RedisQueue::class, 'Laravel\Horizon\RedisQueue', DatabaseQueue::class];
    private const FETCHING_METHODS = ['pop', 'retrieveNextJob', 'getNextAvailableJob'];

    /** A script, as in Laravel's pop, so that a client's serializer leaves the payloads alone. */
    private const LOOK = "return redis.call('lrange', KEYS[1], 0, ARGV[1] - 1)";

    public readonly bool $canLook;

    public function __construct(
        private readonly Queue $connection,
    ) {
        $isForeign = static fn(string $method): bool => (
            \method_exists($connection, $method)
            && !\in_array((new ReflectionMethod($connection, $method))->class, self::KNOWN_CLASSES, true)
        );
        $this->canLook = \array_filter(self::FETCHING_METHODS, $isForeign) === [];
    }

    /** @return list<mixed>|null The next payloads, or null on a fault, which the pop will then report. */
    public function look(mixed $queue, int $count): ?array
    {
        try {
            return $this->connection instanceof RedisQueue
                ? $this->lookInRedis($this->connection, $queue, $count)
                : $this->lookInDatabase($queue, $count);
        } catch (Throwable) {
            return null;
        }
    }

    /** @return list<mixed>|null */
    private function lookInRedis(RedisQueue $redis, mixed $queue, int $count): ?array
    {
        $key = $this->redisKey($queue);
        /** @var mixed $bodies */
        $bodies = $redis->getConnection()->eval(self::LOOK, 1, $key, $count);
        if ($bodies === []) {
            // Only a pop would move the delayed and expired jobs that are due into the list.
            $this->call('migrate', $key);
            /** @var mixed $bodies */
            $bodies = $redis->getConnection()->eval(self::LOOK, 1, $key, $count);
        }

        return \is_array($bodies) ? \array_values($bodies) : null;
    }

    /**
     * The pop's own query, without its lock.
     *
     * @return list<mixed>
     */
    private function lookInDatabase(mixed $queue, int $count): array
    {
        $read = fn(string $name): mixed => (new ReflectionProperty(DatabaseQueue::class, $name))->getValue($this->connection);
        /** @var \Illuminate\Database\Connection $database */
        $database = $read('database');

        return \array_values($database
            ->table($read('table'))
            ->useWritePdo()
            ->where('queue', $this->call('getQueue', $queue))
            ->where(function (Builder $query): void {
                $this->call('isAvailable', $query);
                $this->call('isReservedButExpired', $query);
            })
            ->orderBy('id')
            ->limit($count)
            ->pluck('payload')
            ->all());
    }

    /** Laravel 13 adds a hash tag on a cluster. */
    public function redisKey(mixed $queue): string
    {
        return (string) $this->call(\method_exists($this->connection, 'getQueueRedisKey') ? 'getQueueRedisKey' : 'getQueue', $queue);
    }

    private function call(string $method, mixed $argument): mixed
    {
        return (new ReflectionMethod($this->connection, $method))->invoke($this->connection, $argument);
    }
}
