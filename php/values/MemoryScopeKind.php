<?php

declare(strict_types=1);

namespace Cbox\LaravelQueueAutoscale\Scaling\DTOs;

enum MemoryScopeKind: string
{
    case Configured = 'configured';
    case Cgroup = 'cgroup';
    case Host = 'host';
    case Fallback = 'fallback';

    /** @return list<self> */
    public static function byPrecedence(): array
    {
        return self::cases();
    }
}
