<?php

declare(strict_types=1);

namespace QueueAutoscale\Tests\Kernel;

/** The stand-in workers of one queue. */
final class Pool
{
    public const CONNECTION = 'redis';

    public const QUEUE = 'default';

    /** @var list<Process> */
    private array $workers = [];

    private int $spawned = 0;

    public function __construct(
        private readonly Trial $trial,
    ) {}

    /** @return list<Process> */
    public function running(): array
    {
        $this->workers = array_values(array_filter(
            $this->workers,
            static fn(Process $worker): bool => $worker->isRunning(),
        ));

        return $this->workers;
    }

    public function resize(int $target): void
    {
        foreach (array_slice($this->running(), $target) as $surplus) {
            $surplus->kill();
        }
        for ($count = count($this->workers); $count < $target; $count++) {
            $this->workers[] = $this->spawn();
        }
    }

    private function spawn(): Process
    {
        $settings = $this->trial->settings;
        $seed = ($settings->count('seed') * 10_000) + $this->spawned++;

        return new Process([
            $this->trial->guest->standIn,
            'queue:work',
            self::CONNECTION,
            '--queue=' . self::QUEUE,
            "--log={$this->trial->jobLog}",
            "--seed={$seed}",
            ...array_map(
                static fn(string $name): string => "--{$name}={$settings->text($name)}",
                array_keys(Settings::WORKER),
            ),
        ]);
    }
}
