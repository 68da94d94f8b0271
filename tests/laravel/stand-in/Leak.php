<?php

declare(strict_types=1);

namespace App\Jobs;

final class Leak extends Job
{
    private static array $kept = [];

    protected function work(): void
    {
        self::$kept[] = str_repeat('x', $this->mb << 20);
    }
}
