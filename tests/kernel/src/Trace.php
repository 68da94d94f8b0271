<?php

declare(strict_types=1);

namespace QueueAutoscale\Tests\Kernel;

/** A CSV file with one row for each of a manager's cycles. */
final class Trace
{
    public function __construct(
        public readonly string $file,
    ) {}

    /** @param array<string, int|float|string|null> $cycle */
    public function add(array $cycle): void
    {
        $stream = fopen($this->file, 'a');
        if (fstat($stream)['size'] === 0) {
            fputcsv($stream, array_keys($cycle), escape: '');
        }
        $cells = array_map(static fn(mixed $cell) => is_float($cell) ? round($cell, 2) : $cell, $cycle);
        fputcsv($stream, $cells, escape: '');
        fclose($stream);
    }

    /** @return list<array<string, string>> */
    public function cycles(): array
    {
        $rows = array_map(
            static fn(string $line): array => str_getcsv($line, escape: ''),
            file($this->file, FILE_IGNORE_NEW_LINES),
        );
        $columns = array_shift($rows);

        return array_map(static fn(array $row): array => array_combine($columns, $row), $rows);
    }
}
