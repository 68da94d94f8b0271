<?php

declare(strict_types=1);

namespace QueueAutoscale\Tests\Kernel;

use InvalidArgumentException;

/** What the command line asks for. */
final class Request
{
    /** What --quick runs: real workers and stand-ins, the kill line, and each version of cgroups. */
    private const QUICK = ['oom-group', 'kill-line-group', 'saturated-quota', 'oom-hold-v1'];

    /** @var array<string, Check> */
    public readonly array $checks;

    public readonly string $traces;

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
                array_push($names, ...$argument === '--quick' ? self::QUICK : [$argument]);
                continue;
            }
            [$name, $value] = explode('=', $argument, 2);
            $changes[$name] = $value;
        }
        $this->traces = $changes['--traces'];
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
