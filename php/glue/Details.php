<?php

declare(strict_types=1);

namespace QueueAutoscale\Glue;

/**
 * Reads an array that anyone may have filled. A value of the wrong kind counts as missing.
 *
 * @internal
 */
final readonly class Details
{
    /** @param array<array-key, mixed> $values */
    public function __construct(
        public array $values,
    ) {}

    public function float(string $key): float
    {
        return \is_numeric($this->values[$key] ?? null) ? (float) $this->values[$key] : 0.0;
    }

    public function int(string $key): ?int
    {
        return \is_numeric($this->values[$key] ?? null) ? (int) $this->values[$key] : null;
    }

    public function text(int|string $key): ?string
    {
        return \is_string($this->values[$key] ?? null) ? $this->values[$key] : null;
    }

    public function section(int|string $key): self
    {
        return new self(\is_array($this->values[$key] ?? null) ? $this->values[$key] : []);
    }
}
