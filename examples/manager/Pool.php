<?php

declare(strict_types=1);

namespace Example;

/** The workers that a manager sizes. One that has been told to stop no longer counts. */
interface Pool
{
    /** With no queue, the whole host's. */
    public function count(?string $queue = null): int;

    /** @return list<Worker> */
    public function workers(): array;

    public function resize(string $queue, int $target): void;
}
