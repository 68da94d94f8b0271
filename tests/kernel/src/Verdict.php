<?php

declare(strict_types=1);

namespace QueueAutoscale\Tests\Kernel;

final class Verdict
{
    /** @var list<string> */
    public readonly array $unmet;

    /** @param array<string, bool> $expectations */
    public function __construct(
        public readonly string $summary,
        array $expectations,
    ) {
        $this->unmet = array_keys($expectations, false, strict: true);
    }
}
