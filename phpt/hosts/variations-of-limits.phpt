--TEST--
The tightest limit is found wherever it is set, and what is no limit is not taken for one
--FILE--
<?php
require __DIR__ . '/../support/variation.inc';

const TOP = 'sys/fs/cgroup';
const SLICE = TOP . '/system.slice';
const SERVICE = SLICE . '/queue.service';
$put = fn(array $files) => fn(Root $root) => $root->put($files);
$usage = fn(string $level, int $mb) => ["{$level}/memory.current" => bytes($mb), "{$level}/memory.stat" => "inactive_file 0\n"];

$nested = 'leaf-without-controllers';
vary($nested, 'memory.high on a parent', $put([SLICE . '/memory.high' => bytes(1000), ...$usage(SLICE, 900)]), memory_limit_mb: 1000, memory_used_mb: 900);
vary($nested, 'memory.high above memory.max', $put([SERVICE . '/memory.high' => bytes(2000)]));
vary($nested, 'protections and swap limits', $put([SERVICE . '/memory.low' => bytes(64), SERVICE . '/memory.min' => bytes(32), SERVICE . '/memory.swap.max' => "0\n"]));
vary($nested, 'a tie goes to the fuller level', $put([SLICE . '/memory.max' => bytes(1280), ...$usage(SLICE, 1100)]), memory_used_mb: 1100);
vary($nested, 'a looser parent', $put([SLICE . '/memory.max' => bytes(2000), SLICE . '/cpu.max' => "300000 100000\n"]));
vary($nested, 'a tighter quota above, with a longer period', $put([SLICE . '/cpu.max' => "500000 1000000\n"]), cores: 0.5);
vary($nested, 'usage above memory.high', $put([SERVICE . '/memory.high' => bytes(512)]), memory_limit_mb: 512);

$private = 'docker-v2-private-namespace';
vary($private, 'a quota of 10m', $put([TOP . '/cpu.max' => "1000 100000\n"]), cores: 0.01);
vary($private, 'a burst allowance', $put([TOP . '/cpu.max.burst' => "100000\n"]));
vary($private, 'a mask of one CPU', fn($root) => $root->edit('proc/self/status', '~0-7~', '5'), cores: 1);
vary($private, 'no cpu controller', $put([TOP . '/cpu.max' => null]), cores: 8);
vary($private, 'a process name that is not UTF-8', fn($root) => $root->edit('proc/self/status', '~php~', "\xff\xfe"));
vary($private, 'a limit equal to the memory of the host', $put([TOP . '/memory.max' => bytes(32768)]), memory_limit_mb: 32768);
vary($private, 'a huge number for no limit', $put([TOP . '/memory.max' => "18446744073709551615\n"]), memory_limit_mb: 32768, memory_scope: 'host', memory_used_mb: 12288);
vary($private, 'a kernel with no oom_kill line', $put([TOP . '/memory.events' => "low 0\nhigh 0\nmax 9\noom 3\n"]), oom_kills: null);

$unlimited = 'v1-unlimited-4k-pages';
foreach (['9223372036854710272', '9223372036854775807', '18446744073709551615', '-1'] as $number) {
    vary($unlimited, "no limit written as {$number}", $put([TOP . '/memory/memory.limit_in_bytes' => "{$number}\n"]));
}
vary('docker-v1-bind-mount', 'a kernel before 4.13', $put([TOP . '/memory/memory.oom_control' => "oom_kill_disable 0\nunder_oom 1\n"]), oom_kills: null);
vary('docker-v1-bind-mount', 'a hidden parent that is tighter', fn($root) => $root->edit(TOP . '/memory/memory.stat', '~(hierarchical_memory_limit) \d+\n~', '$1 ' . bytes(1536)), memory_limit_mb: 1536);
vary('docker-v1-bind-mount', 'a swap allowance', $put([TOP . '/memory/memory.memsw.limit_in_bytes' => bytes(4096)]));
vary('v1-slice-limit', 'a tighter quota on the service', $put([TOP . '/cpu,cpuacct/app.slice/queue.service/cpu.cfs_quota_us' => "50000\n"]), cores: 0.5);
vary('fargate-v1-hierarchical-limit', "a container's own limit above the task's", $put([TOP . '/memory/memory.limit_in_bytes' => bytes(3000)]));
vary('fargate-v1-hierarchical-limit', 'and one below it', $put([TOP . '/memory/memory.limit_in_bytes' => bytes(1000)]), memory_limit_mb: 1000);
vary('sparse-gvisor-no-memory-stat', 'no limit', $put([TOP . '/memory/memory.limit_in_bytes' => "9223372036854775807\n", 'proc/meminfo' => "MemTotal: 2097152 kB\nMemFree: 1048576 kB\n"]), memory_limit_mb: 2048, memory_scope: 'host', memory_used_mb: 1024);

vary('allowed-cpus-offline', 'gaps among the online CPUs', fn($root) => $root->put(['sys/devices/system/cpu/online' => "0,2,4,6\n"])->edit('proc/self/status', '~0-127~', '0-3'), cores: 2);
vary('allowed-cpus-offline', 'no /sys', $put(['sys' => null]), oom_kills: null);
vary('lxc-lxcfs', 'no list of online CPUs', $put(['sys/devices' => null]));
vary('lxc-lxcfs', 'online CPUs renumbered too', $put(['sys/devices/system/cpu/online' => "0-1\n"]));
vary('vm-no-limits', 'more available than there is', fn($root) => $root->edit('proc/meminfo', '~(MemAvailable:) +\d+~', '$1 99999999'), memory_used_mb: 3104);
?>
--EXPECT--
ok
