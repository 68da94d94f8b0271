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
 * What admission needs of a queue driver beyond its contract: to see the next jobs without taking
 * them, and to pop without blocking.
 *
 * @internal
 */
final class Driver
{
    /** A class with a `pop()` of its own may take its jobs from anywhere. */
    private const KNOWN_POPS = [RedisQueue::class, 'Laravel\Horizon\RedisQueue', DatabaseQueue::class];

    /** A script, as in Laravel's pop, so that a client's serializer leaves the payloads alone. */
    private const LOOK = "return redis.call('lrange', KEYS[1], 0, ARGV[1] - 1)";

    public readonly bool $canLook;

    /** Redis's `block_for`, where it is set. */
    private readonly ?ReflectionProperty $blockFor;

    private bool $laterQueueHadJob = false;

    public function __construct(
        public readonly Queue $connection,
    ) {
        $this->canLook = \in_array((new ReflectionMethod($connection, 'pop'))->class, self::KNOWN_POPS, true);
        $blockFor = $this->canLook && $connection instanceof RedisQueue
            ? new ReflectionProperty(RedisQueue::class, 'blockFor')
            : null;
        $this->blockFor = $blockFor?->getValue($connection) === null ? null : $blockFor;
    }

    public function nameOf(mixed $queue): string
    {
        return $this->connection->getConnectionName() . ':' . (\is_scalar($queue) ? (string) $queue : '');
    }

    /** Returns at once, where a blocking pop would hold its claim for as long as the queue is empty. */
    public function pop(mixed $queue, mixed $index): mixed
    {
        /** @var mixed $seconds */
        $seconds = $this->blockFor?->getValue($this->connection);
        $this->blockFor?->setValue($this->connection, null);
        try {
            return $this->connection->pop($queue, $index);
        } finally {
            $this->blockFor?->setValue($this->connection, $seconds);
        }
    }

    /** Blocks when Laravel's pop would have, and says whether a job came. */
    public function block(mixed $queue, mixed $index): bool
    {
        $redis = $this->connection;
        if ($this->blockFor === null || $index !== 0 || $this->laterQueueHadJob || !$redis instanceof RedisQueue) {
            return false;
        }

        return (bool) $redis->getConnection()->blpop([$this->redisKey($queue) . ':notify'], $this->blockFor->getValue($redis));
    }

    public function noteOutcome(mixed $index, mixed $job): void
    {
        $this->laterQueueHadJob = $index !== 0 && ($this->laterQueueHadJob || $job !== null);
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
    private function redisKey(mixed $queue): string
    {
        return (string) $this->call(\method_exists($this->connection, 'getQueueRedisKey') ? 'getQueueRedisKey' : 'getQueue', $queue);
    }

    private function call(string $method, mixed $argument): mixed
    {
        return (new ReflectionMethod($this->connection, $method))->invoke($this->connection, $argument);
    }
}
