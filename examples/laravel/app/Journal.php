<?php

declare(strict_types=1);

namespace App;

/** A line of JSON for each job that starts or finishes. It stands where the package uses laravel-queue-metrics. */
final readonly class Journal
{
    public function __construct(
        private string $storage,
    ) {}

    /**
     * @param 'started'|'finished' $event
     * @param array<string, int|float|string> $facts
     */
    public function add(string $event, array $facts): void
    {
        $line = json_encode([...$facts, 'pid' => getmypid(), 'at' => microtime(true)]) . "\n";
        file_put_contents("{$this->storage}/{$event}.jsonl", $line, FILE_APPEND);
    }

    /**
     * @param 'started'|'finished' $event
     * @return list<array<string, int|float|string>> id, class, queue, pid and at; when finished, cores and mb too
     */
    public function read(string $event): array
    {
        $file = "{$this->storage}/{$event}.jsonl";
        // What follows the last line break is empty, or is still being written.
        $lines = explode("\n", is_file($file) ? file_get_contents($file) : '', -1);

        return array_map(static fn(string $line): array => json_decode($line, associative: true), $lines);
    }
}
