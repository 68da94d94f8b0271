--TEST--
Cgroups are found however they are named and mounted
--FILE--
<?php
require __DIR__ . '/../support/variation.inc';

const MOUNTS = 'proc/self/mountinfo';
const GROUPS = 'proc/self/cgroup';
$slice = fn(string $name) => fn(Root $root) => $root->move('sys/fs/cgroup/system.slice', "sys/fs/cgroup/{$name}")->edit(GROUPS, '~system\.slice~', $name);

vary('leaf-without-controllers', 'colons in the path', $slice('pod1.slice:cri-containerd:abc'));
vary('leaf-without-controllers', 'a space in the path', $slice('my slice'));
vary('leaf-without-controllers', 'a path that is not UTF-8', $slice("caf\xe9.slice"));
vary('leaf-without-controllers', 'twelve levels', $slice('a/b/c/d/e/f/g/h/i/j'));
vary('leaf-without-controllers', 'its leaf was removed', fn($root) => $root->edit(GROUPS, '~workers~', 'gone (deleted)'));

$private = 'docker-v2-private-namespace';
vary($private, 'another mount point', fn($root) => $root->move('sys/fs/cgroup', 'my cgroups')->edit(MOUNTS, '~/sys/fs/cgroup~', '/my\\\\040cgroups'));
vary($private, 'several optional fields', fn($root) => $root->edit(MOUNTS, '~ - cgroup2~', ' shared:4 master:2 propagate_from:1 unbindable - cgroup2'));
vary($private, 'a source named none', fn($root) => $root->edit(MOUNTS, '~cgroup2 cgroup~', 'cgroup2 none'));
vary($private, 'an empty source', fn($root) => $root->edit(MOUNTS, '~cgroup2 cgroup~', 'cgroup2 ')->move('sys/fs/cgroup', 'cg')->edit(MOUNTS, '~/sys/fs/cgroup~', '/cg'));
vary($private, 'a mount whose name is not UTF-8', fn($root) => $root->edit(MOUNTS, '~^~', "9 1 0:9 / /mnt/caf\xe9 rw - ext4 /dev/sda rw\n"));
vary($private, 'thousands of mounts before it', fn($root) => $root->edit(MOUNTS, '~^~', str_repeat("9 1 0:9 / /mnt/volume rw - tmpfs tmpfs rw\n", 5000)));
vary($private, "the node's hierarchy mounted too", fn($root) => $root
    ->edit(MOUNTS, '~\z~', "30 22 0:23 /../.. /host/cgroup ro - cgroup2 cgroup rw\n")
    ->put(['host/cgroup/memory.max' => bytes(64)]));
vary($private, 'a named v1 hierarchy beside v2', fn($root) => $root
    ->edit(GROUPS, '~^~', "1:name=systemd:/elsewhere\n")
    ->edit(MOUNTS, '~\z~', "30 22 0:30 / /run/systemd rw - cgroup cgroup rw,name=systemd\n"));
vary($private, 'a subgroup for the init process', fn($root) => $root->put([GROUPS => "0::/init.scope\n", 'sys/fs/cgroup/init.scope/memory.max' => "max\n"]));
vary($private, "its own subtree mounted, under the node's names", fn($root) => $root->put([GROUPS => "0::/docker/abc\n"])->edit(MOUNTS, '~0:23 / ~', '0:23 /docker/abc '));
vary($private, 'a sibling mounted whose name starts the same', fn($root) => $root
    ->put([GROUPS => "0::/docker/abc\n", 'sibling/memory.max' => bytes(64), 'sibling/c/memory.max' => bytes(64)])
    ->edit(MOUNTS, '~0:23 / ~', '0:23 /docker/abc ')
    ->edit(MOUNTS, '~\z~', "30 22 0:23 /docker/ab /sibling ro - cgroup2 cgroup rw\n"));
$unnamed = ['memory_limit_mb' => 32768, 'memory_scope' => 'host', 'memory_used_mb' => 12288, 'cores' => 8, 'oom_kills' => null];
vary($private, "only the node's hierarchy mounted, so ours cannot be named", fn($root) => $root->edit(MOUNTS, '~0:23 / ~', '0:23 /../.. '), ...$unnamed);
vary($private, 'moved out of its namespace', fn($root) => $root->put([GROUPS => "0::/../other\n"]), ...$unnamed);

$v1 = 'docker-v1-bind-mount';
vary($v1, 'a private namespace', fn($root) => $root->edit(GROUPS, '~/docker/\w+~', '/')->edit(MOUNTS, '~/docker/\w+~', '/'));
vary($v1, 'controllers in the other order', fn($root) => $root->edit(GROUPS, '~cpu,cpuacct~', 'cpuacct,cpu')->edit(MOUNTS, '~rw,cpu,cpuacct~', 'rw,cpuacct,cpu'));
vary($v1, 'cpu and cpuacct mounted apart', fn($root) => $root
    ->edit(GROUPS, '~3:cpu,cpuacct:(.*)~', "3:cpu:$1\n7:cpuacct:$1")
    ->edit(MOUNTS, '~(.*)cpu,cpuacct(.*)cpu,cpuacct~', "$1cpu$2cpu\n$1cpuacct$2cpuacct"));
vary($v1, 'memory mounted with another controller', fn($root) => $root->edit(GROUPS, '~:memory:~', ':blkio,memory:')->edit(MOUNTS, '~rw,memory~', 'rw,blkio,memory'));
vary($v1, 'a v2 line with nothing mounted for it', fn($root) => $root->edit(GROUPS, '~\z~', "0::/system.slice/containerd.service\n"));
vary($v1, 'no mount table', fn($root) => $root->put([MOUNTS => null]));
vary($v1, 'a mount table that hides the root of each mount', fn($root) => $root->edit(MOUNTS, '~/docker/\w+~', '/'));
?>
--EXPECT--
ok
