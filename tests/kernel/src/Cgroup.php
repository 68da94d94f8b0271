<?php

declare(strict_types=1);

namespace QueueAutoscale\Tests\Kernel;

use Example\Process;
use RuntimeException;

/** A slice with the pool's cgroup inside it, limited as the settings say. */
final class Cgroup
{
    public const PERIODS_PER_SECOND = 10;

    private const ROOT = '/sys/fs/cgroup';

    private const PERIOD_MICROSECONDS = 1_000_000 / self::PERIODS_PER_SECOND;

    private const MB = 1_048_576;

    private readonly bool $unified;

    private readonly string $memory;

    private readonly string $cpu;

    private float $earlierPeakMb = 0;

    public function __construct(
        string $name,
        private readonly Settings $settings,
    ) {
        Guest::refuseOutside();
        $this->unified = $settings->text('cgroup') === 'v2';
        $this->memory = self::ROOT . ($this->unified ? '' : '/memory') . "/{$name}.slice/pool";
        $this->cpu = self::ROOT . ($this->unified ? '' : '/cpu,cpuacct') . "/{$name}.slice/pool";
        $this->create();
    }

    /** Makes the cgroup and its slice anew, so that no counter remembers a kill. */
    public function renew(): void
    {
        $this->earlierPeakMb = $this->peakMb();
        $this->killAll();
        foreach (array_unique([$this->memory, $this->cpu]) as $folder) {
            rmdir($folder);
            rmdir(dirname($folder));
        }
        $this->create();
    }

    /**
     * @param list<string> $command
     * @return list<string> A command that joins this cgroup and then becomes the given one.
     */
    public function wrap(array $command): array
    {
        $join = 'echo 0 > "$1/cgroup.procs" && echo 0 > "$2/cgroup.procs" && shift 2 && exec "$@"';

        return ['/bin/sh', '-c', $join, 'join', $this->memory, $this->cpu, ...$command];
    }

    public function usedMb(): float
    {
        $file = $this->unified ? 'memory.current' : 'memory.usage_in_bytes';

        return (int) file_get_contents("{$this->memory}/{$file}") / self::MB;
    }

    public function peakMb(): float
    {
        $file = $this->unified ? 'memory.peak' : 'memory.max_usage_in_bytes';

        return max((int) file_get_contents("{$this->memory}/{$file}") / self::MB, $this->earlierPeakMb);
    }

    public function activeCacheMb(): float
    {
        return Guest::counter("{$this->memory}/memory.stat", 'active_file') / self::MB;
    }

    /** @return list<int> */
    public function pids(): array
    {
        return array_map(intval(...), file("{$this->memory}/cgroup.procs"));
    }

    public function throttledPeriods(): int
    {
        return Guest::counter("{$this->cpu}/cpu.stat", 'nr_throttled');
    }

    public function killAll(): void
    {
        while (($pids = $this->pids()) !== []) {
            foreach ($pids as $pid) {
                posix_kill($pid, Process::SIGKILL);
            }
            usleep(100_000);
        }
    }

    private function create(): void
    {
        foreach (array_unique([$this->memory, $this->cpu]) as $folder) {
            mkdir($folder, recursive: true);
        }
        if ($this->unified) {
            self::write(self::ROOT . '/cgroup.subtree_control', '+memory +cpu');
            self::write(dirname($this->memory) . '/cgroup.subtree_control', '+memory +cpu');
        }
        $this->limitMemory($this->settings);
        $this->limitCpu($this->settings->number('quota-cores'));
    }

    private function limitMemory(Settings $settings): void
    {
        $owner = $settings->text('limit-on') === 'parent' ? dirname($this->memory) : $this->memory;
        $file = $this->unified ? 'memory.max' : 'memory.limit_in_bytes';
        self::write("{$owner}/{$file}", $settings->count('limit-mb') * self::MB);

        if ($settings->count('oom-group') === 1) {
            self::write("{$owner}/memory.oom.group", 1);
        }
    }

    private function limitCpu(float $cores): void
    {
        if ($cores > 0) {
            $file = $this->unified ? 'cpu.max' : 'cpu.cfs_quota_us';
            self::write("{$this->cpu}/{$file}", (int) ($cores * self::PERIOD_MICROSECONDS));
        }
    }

    private static function write(string $file, int|string $value): void
    {
        if (file_put_contents($file, (string) $value) === false) {
            throw new RuntimeException("Cannot write {$value} to {$file}");
        }
    }
}
