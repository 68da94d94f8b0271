<?php

declare(strict_types=1);

namespace QueueAutoscale\Tests\Kernel;

use Example\Process;

/** Boots one guest for each cgroup version that the cases need. */
final class Suite
{
    /** Enough that the cgroup's limit binds, and not the guest's own memory. */
    private const SPARE_MB = 1000;

    /** A guest that takes this much longer for each case than its trials has hung. */
    private const GRACE_SECONDS = 300;

    public function __construct(
        private readonly string $work,
    ) {
        mkdir("{$work}/traces");
        touch("{$work}/passed");
    }

    /**
     * @param array<string, Check> $checks
     * @return int How many passed. A case that its guest never reached has not.
     */
    public function run(array $checks): int
    {
        $byVersion = [];
        foreach ($checks as $name => $check) {
            $byVersion[$check->settings->text('cgroup')][$name] = $check;
        }
        foreach ($byVersion as $version => $group) {
            $this->boot($version, $group);
        }

        return count(file("{$this->work}/passed"));
    }

    public function copyTraces(string $folder): void
    {
        if (!is_dir($folder)) {
            mkdir($folder, recursive: true);
        }
        foreach (glob("{$this->work}/traces/*") as $trace) {
            copy($trace, $folder . '/' . basename($trace));
        }
    }

    /** @param array<string, Check> $checks */
    private function boot(string $version, array $checks): void
    {
        $tests = dirname(__DIR__);
        $environment = ['PATH=' . getenv('PATH'), 'LARAVEL_AUTOLOAD=' . getenv('LARAVEL_AUTOLOAD')];
        $command = ['/usr/bin/env', ...$environment, PHP_BINARY, "{$tests}/guest.php", $this->work];
        file_put_contents("{$this->work}/command", implode(' ', array_map(escapeshellarg(...), $command)));
        file_put_contents("{$this->work}/plan", serialize($checks));

        $limitMb = max(array_map(static fn(Check $check): int => $check->settings->count('limit-mb'), $checks));
        $seconds = array_sum(array_map(static fn(Check $check): int => $check->seconds(), $checks));
        $status = (new Process([
            "{$tests}/boot",
            $this->work,
            $version,
            (string) ($limitMb + self::SPARE_MB),
            (string) ($seconds + (count($checks) * self::GRACE_SECONDS)),
        ]))->wait();

        if ($status !== 0) {
            echo "The cgroup {$version} guest ended with status {$status}\n";
        }
    }
}
