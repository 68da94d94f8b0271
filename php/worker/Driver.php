<?php

declare(strict_types=1);

namespace QueueAutoscale\Worker;

use Illuminate\Contracts\Queue\Queue;
use Illuminate\Queue\RedisQueue;
use ReflectionProperty;
use Throwable;

/**
 * A queue driver whose pop does not block. Redis's `block_for` is done apart, with no claim held.
 *
 * @internal
 */
final class Driver
{
    public readonly Head $head;

    /** Redis's `block_for`, where it is set. */
    private readonly ?ReflectionProperty $blockFor;

    private bool $laterQueueHadJob = false;

    public function __construct(
        public readonly Queue $connection,
    ) {
        $this->head = new Head($connection);
        $blockFor = $this->head->canLook && $connection instanceof RedisQueue
            ? new ReflectionProperty(RedisQueue::class, 'blockFor')
            : null;
        $this->blockFor = $blockFor?->getValue($connection) === null ? null : $blockFor;
    }

    public function nameOf(mixed $queue): string
    {
        return (string) $this->connection->getConnectionName() . ':' . (\is_scalar($queue) ? (string) $queue : '');
    }

    /** Returns at once, where a blocking pop would hold its claim for as long as the queue is empty. */
    public function pop(mixed $queue, mixed $index): ?object
    {
        /** @var mixed $seconds */
        $seconds = $this->blockFor?->getValue($this->connection);
        $this->blockFor?->setValue($this->connection, null);
        try {
            // A driver may say with false that it has no job.
            return $this->connection->pop($queue, $index) ?: null;
        } finally {
            $this->blockFor?->setValue($this->connection, $seconds);
        }
    }

    /** Blocks when Laravel's pop would have, and says whether a job came. */
    public function block(mixed $queue, mixed $index): bool
    {
        [$redis, $blockFor] = [$this->connection, $this->blockFor];
        if ($blockFor === null || $index !== 0 || $this->laterQueueHadJob || !$redis instanceof RedisQueue) {
            return false;
        }
        $key = $this->head->redisKey($queue) . ':notify';

        // @mago-expect analysis:mixed-operand (each client has its own way to say that nothing came)
        return (bool) $redis->getConnection()->blpop([$key], $blockFor->getValue($redis));
    }

    /** @mago-expect lint:no-boolean-flag-parameter (a fact about the queue, which is kept) */
    public function noteOutcome(mixed $index, bool $hadJob): void
    {
        $this->laterQueueHadJob = $index !== 0 && ($this->laterQueueHadJob || $hadJob);
    }

    public function countsNoJob(mixed $queue): bool
    {
        try {
            // From Laravel 12 on, size() counts delayed and running jobs too.
            return \method_exists($this->connection, 'pendingSize')
                ? $this->connection->pendingSize($queue) === 0
                : $this->connection->size($queue) === 0;
        } catch (Throwable) {
            return false;
        }
    }
}
