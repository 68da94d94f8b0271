<?php

declare(strict_types=1);

namespace Tests\Support;

/**
 * A `queue_autoscale.root` with the real /proc, and a cgroup with one idle core and 256 of 4096 MB in use.
 * Real workers are watched, but whatever else the machine is running cannot stop a pool from growing.
 */
final readonly class QuietHost
{
    /** In cgroup v2's words and in v1's. */
    private const FILES = [
        'cpu.max' => "100000 100000\n",
        'cpu.stat' => "usage_usec 0\n",
        'memory.max' => "4294967296\n",
        'memory.current' => "268435456\n",
        'memory.stat' => "inactive_file 0\ntotal_inactive_file 0\n",
        'cpu.cfs_quota_us' => "100000\n",
        'cpu.cfs_period_us' => "100000\n",
        'cpuacct.usage' => "0\n",
        'memory.limit_in_bytes' => "4294967296\n",
        'memory.usage_in_bytes' => "268435456\n",
    ];

    public string $root;
    private Folder $folder;

    public function __construct()
    {
        $this->folder = new Folder();
        $this->root = $this->folder->path;
        symlink('/proc', "{$this->folder->path}/proc");
        preg_match_all('/^\S+ (\S+) cgroup2? /m', file_get_contents('/proc/self/mounts'), $mounts);
        foreach ($mounts[1] ?: ['/sys/fs/cgroup'] as $point) {
            foreach (self::FILES as $name => $contents) {
                $this->folder->write(["{$point}/{$name}" => $contents]);
            }
        }
    }

    /** @return list<string> for PHP's command line */
    public function options(): array
    {
        return ['-d', "queue_autoscale.root={$this->folder->path}"];
    }
}
