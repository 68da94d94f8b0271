<?php

declare(strict_types=1);

namespace Example;

final readonly class Worker
{
    public function __construct(
        public int $pid,
        public string $queue,
        public float $startedAt,
    ) {}
}
