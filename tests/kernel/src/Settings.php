<?php

declare(strict_types=1);

namespace QueueAutoscale\Tests\Kernel;

use InvalidArgumentException;

/** The sizes and timings of one case. README.md says what each means. */
final class Settings
{
    /** The settings that a stand-in worker takes as options. */
    public const WORKER = [
        'worker-mb' => 56,
        'boot-seconds' => 0.3,
        'job-seconds' => 2,
        'cpu-seconds' => 0,
        'spike-mb' => 0,
        'child-mb' => 0,
        'lead-seconds' => 0,
        'peak-seconds' => 2,
    ];

    private const DEFAULTS = [
        ...self::WORKER,
        'workers' => 'stand-in',
        'under' => 'both',
        'loop-workers' => 16,
        'light-mb' => 2,
        'heavy-job' => 'string',
        'heavy-mb' => 0,
        'heavy-percent' => 0,
        'light-jobs' => 0,
        'batch-jobs' => 0,
        'outlier-mb' => 0,
        'side-queues' => 0,
        'side-mb' => 0,
        'cache-mb' => 0,
        'seed' => 1,
        'cgroup' => 'v2',
        'limit-mb' => 1100,
        'limit-on' => 'pool',
        'oom-group' => 0,
        'quota-cores' => 0,
        'busy-cores' => 0,
        'seconds' => 50,
        'cycle-seconds' => 2,
        'quiet-seconds' => 10,
        'quiet-workers' => 1,
        'wanted-workers' => 30,
        'min-workers' => 1,
        'calls' => '4.4',
        'measured' => 1,
        'bootstrap' => '',
    ];

    private const CHOICES = [
        'workers' => ['stand-in', 'laravel'],
        'under' => ['both', 'manager', 'loop'],
        'heavy-job' => ['string', 'late', 'child', 'leak', 'tmpfs'],
        'cgroup' => ['v1', 'v2'],
        'limit-on' => ['pool', 'parent'],
        'calls' => ['3.11', '4.4'],
    ];

    /** @var array<string, int|float|string> */
    private array $values = self::DEFAULTS;

    /** @param array<string, int|float|string> $changes */
    public function with(array $changes): self
    {
        $changed = clone $this;
        foreach ($changes as $name => $value) {
            if (!self::accepts($name, $value)) {
                throw new InvalidArgumentException("{$name}={$value} is not a setting; see tests/kernel/README.md");
            }
            $changed->values[$name] = $value;
        }

        return $changed;
    }

    public function number(string $name): float
    {
        return (float) $this->values[$name];
    }

    public function count(string $name): int
    {
        return (int) $this->values[$name];
    }

    public function text(string $name): string
    {
        return (string) $this->values[$name];
    }

    private static function accepts(string $name, int|float|string $value): bool
    {
        return match (true) {
            !array_key_exists($name, self::DEFAULTS) => false,
            array_key_exists($name, self::CHOICES) => in_array($value, self::CHOICES[$name], strict: true),
            default => is_string(self::DEFAULTS[$name]) || is_numeric($value) && $value >= 0,
        };
    }
}
