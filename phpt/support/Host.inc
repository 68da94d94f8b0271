<?php

/** A cgroup v2 machine whose figures and processes a test sets. Sizes are in MB. */
final class Host extends Root
{
    /** The pid that `proc/self` claims. */
    public const SELF = 100;

    private const UPTIME = 100_000;

    private int $busy = 0;
    private int $idle = 0;

    public function __construct(private int $cores = 8, int $total = 16384, int $used = 8192)
    {
        $cpus = '0-' . ($cores - 1);
        parent::__construct([
            'proc/self/cgroup' => "0::/\n",
            'proc/self/mountinfo' => "23 22 0:23 / /sys/fs/cgroup rw - cgroup2 cgroup2 rw\n",
            'proc/self/status' => "Name:\tphp\nPid:\t" . self::SELF . "\nCpus_allowed_list:\t{$cpus}\n",
            'proc/uptime' => self::UPTIME . ".00 0.00\n",
            'sys/devices/system/cpu/online' => "{$cpus}\n",
            'sys/fs/cgroup/cgroup.controllers' => "cpu memory\n",
        ]);
        $this->memory($total, $used)->spend(50);
    }

    /** A container on a node so large that only the container's memory matters. */
    public static function container(int $limit, int $usage): self
    {
        return (new self(256, 262_144, 8192))->cgroup($limit, $usage)->oomKills(0);
    }

    public function memory(int $total, int $used): self
    {
        $available = ($total - $used) << 10;

        return $this->put(['proc/meminfo' => 'MemTotal: ' . ($total << 10) . " kB\nMemFree: 4 kB\nMemAvailable: {$available} kB\n"]);
    }

    /** A null `$inactive` leaves out `memory.stat`. */
    public function cgroup(?int $limit, int $usage, ?int $inactive = 0): self
    {
        return $this
            ->set('memory.max', $limit === null ? 'max' : $limit << 20)
            ->set('memory.current', $usage << 20)
            ->set('memory.stat', $inactive === null ? null : 'inactive_file ' . ($inactive << 20));
    }

    public function oomKills(int $count): self
    {
        return $this->set('memory.events', "oom 99\noom_kill {$count}");
    }

    public function quota(float $cores): self
    {
        return $this->set('cpu.max', (int) ($cores * 100_000) . ' 100000');
    }

    public function set(string $cgroupFile, string|int|null $line): self
    {
        return $this->put(["sys/fs/cgroup/{$cgroupFile}" => $line === null ? null : "{$line}\n"]);
    }

    /** Moves the CPU counters on by a span of which this much was busy. */
    public function spend(float $percent): self
    {
        $this->busy += (int) round($percent * 100);
        $this->idle += 10_000 - (int) round($percent * 100);
        $each = array_map(fn($cpu) => "cpu{$cpu} 0 0 0 0 0 0 0 0 0 0\n", range(0, $this->cores - 1));

        return $this->put(['proc/stat' => "cpu  {$this->busy} 0 0 {$this->idle} 0 0 0 0 0 0\n" . implode($each) . "ctxt 1\n"]);
    }

    /** Adds a worker of the connection `redis`, or changes what it holds. `$age` is in seconds. */
    public function worker(int $pid, string $queue, int $resident, ?int $peak = null, int $age = 600, int $swapped = 0, ?string $group = null, int $parent = self::SELF): self
    {
        return $this->process($pid, $parent, $resident, $peak, $age, $swapped)->put([
            "proc/{$pid}/cmdline" => implode("\0", ['php', '/app/artisan', 'queue:work', 'redis', "--queue={$queue}", '--tries=3', '']),
            "proc/{$pid}/environ" => "LARAVEL_AUTOSCALE_WORKER=true\0" . ($group === null ? '' : "AUTOSCALE_WORKER_GROUP={$group}\0"),
        ]);
    }

    public function process(int $pid, int $parent, int $resident, ?int $peak = null, int $age = 600, int $swapped = 0): self
    {
        $started = (self::UPTIME - $age) * 100;
        $kb = fn(int $mb) => ($mb << 10) . ' kB';

        return $this->put([
            "proc/{$pid}/stat" => "{$pid} (php) S {$parent} 1 1 0 -1 0 0 0 0 0 10 10 0 0 20 0 1 0 {$started} 0 0\n",
            "proc/{$pid}/status" => "Name:\tphp\nVmHWM:\t{$kb($peak ?? $resident)}\nVmRSS:\t{$kb($resident)}\nVmSwap:\t{$kb($swapped)}\n",
            "proc/{$pid}/cmdline" => "ffmpeg\0",
        ]);
    }

    public function end(int ...$pids): self
    {
        return $this->put(array_fill_keys(array_map(fn($pid) => "proc/{$pid}", $pids), null));
    }
}
