<?php

declare(strict_types=1);

namespace Tests\Support;

/** The files of an idle cgroup v2 container on a large node, for `queue_autoscale.root`. */
final readonly class Container
{
    public string $root;
    private Folder $folder;

    public function __construct(int $limitMb, int $usedMb, int $cores)
    {
        $this->folder = new Folder();
        $this->root = $this->folder->path;
        $this->folder->write([
            'proc/meminfo' => "MemTotal: 67108864 kB\nMemFree: 50331648 kB\nMemAvailable: 50331648 kB\n",
            'proc/stat' => "cpu  100 0 100 800 0 0 0 0 0 0\nctxt 1\nbtime 1\nprocesses 1\n",
            'proc/self/cgroup' => "0::/\n",
            'proc/self/mountinfo' => "23 22 0:23 / /sys/fs/cgroup rw - cgroup2 cgroup rw\n",
            'proc/self/status' => "Cpus_allowed_list:\t0-63\n",
            'sys/devices/system/cpu/online' => "0-63\n",
        ]);
        $this->set('cgroup.controllers', 'cpu memory');
        $this->set('cpu.max', ($cores * 100_000) . ' 100000');
        $this->set('cpu.stat', 'usage_usec 0');
        $this->set('memory.max', $limitMb << 20);
        $this->set('memory.current', $usedMb << 20);
        $this->set('memory.stat', 'inactive_file 0');
        $this->set('memory.events', 'oom_kill 0');
    }

    public function set(string $cgroupFile, string|int $line): void
    {
        $this->folder->write(["sys/fs/cgroup/{$cgroupFile}" => "{$line}\n"]);
    }
}
