<?php

declare(strict_types=1);

namespace QueueAutoscale\Tests\Kernel;

use InvalidArgumentException;

/** What the command line asks for. */
final class Request
{
    /** @var array<string, Check> */
    public readonly array $checks;

    public readonly ?string $traces;

    /**
     * @param list<string> $arguments
     * @param array<string, Check> $cases
     */
    public function __construct(array $arguments, array $cases)
    {
        $names = [];
        $changes = [];
        foreach ($arguments as $argument) {
            if (!str_contains($argument, '=')) {
                $names[] = $argument;
                continue;
            }
            [$name, $value] = explode('=', $argument, 2);
            $changes[$name] = $value;
        }
        $this->traces = $changes['--traces'] ?? null;
        unset($changes['--traces']);

        $checks = [];
        foreach ($names === [] ? array_keys($cases) : $names as $name) {
            $checks[$name] = $cases[$name] ?? throw new InvalidArgumentException(
                "{$name} is not a case: " . implode(', ', array_keys($cases)),
            );
            $checks[$name]->settings = $checks[$name]->settings->with($changes);
        }
        $this->checks = $checks;
    }
}
