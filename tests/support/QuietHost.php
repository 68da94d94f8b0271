<?php

declare(strict_types=1);

namespace Tests\Support;

/**
 * A `queue_autoscale.root` with the real /proc, and a cgroup with one idle core and a fixed use of memory.
 * Real workers are watched, but whatever else the machine is running cannot stop a pool from growing.
 */
final readonly class QuietHost
{
    /** In cgroup v2's words and in v1's. */
    private const FILES = [
        'cpu.max' => "100000 100000\n",
        'cpu.stat' => "usage_usec 0\n",
        'memory.stat' => "inactive_file 0\ntotal_inactive_file 0\n",
        'cpu.cfs_quota_us' => "100000\n",
        'cpu.cfs_period_us' => "100000\n",
        'cpuacct.usage' => "0\n",
    ];
    private const LIMIT_FILES = ['memory.max', 'memory.limit_in_bytes'];
    private const USAGE_FILES = ['memory.current', 'memory.usage_in_bytes'];

    public string $root;
    private Folder $folder;

    /** @var list<string> */
    private array $mountPoints;

    public function __construct(int $limitMb = 4096, int $usedMb = 256)
    {
        $this->folder = new Folder();
        $this->root = $this->folder->path;
        symlink('/proc', "{$this->folder->path}/proc");
        preg_match_all('/^\S+ (\S+) cgroup2? /m', file_get_contents('/proc/self/mounts'), $mounts);
        $this->mountPoints = $mounts[1] ?: ['/sys/fs/cgroup'];
        $files = [
            ...self::FILES,
            ...array_fill_keys(self::LIMIT_FILES, ($limitMb << 20) . "\n"),
            ...array_fill_keys(self::USAGE_FILES, ($usedMb << 20) . "\n"),
        ];
        foreach ($this->mountPoints as $point) {
            foreach ($files as $name => $contents) {
                $this->folder->write(["{$point}/{$name}" => $contents]);
            }
        }
    }

    /** @return list<string> */
    public function usageFiles(): array
    {
        return collect($this->mountPoints)
            ->crossJoin(self::USAGE_FILES)
            ->mapSpread(fn($point, $name) => "{$this->root}{$point}/{$name}")
            ->all();
    }

    /** @return list<string> for PHP's command line */
    public function options(): array
    {
        return ['-d', "queue_autoscale.root={$this->folder->path}"];
    }
}
