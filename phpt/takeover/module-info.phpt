--TEST--
php --ri prints the version, the host's limits and the INI settings
--FILE--
<?php
require __DIR__ . '/../support/check.inc';

Root::of('docker-v2-private-namespace');
putenv('QUEUE_AUTOSCALE_MEMORY_LIMIT_MB=768');
// This is the call that the option makes.
(new ReflectionExtension('queue_autoscale'))->info();
?>
--EXPECTF--
queue_autoscale

Version => %d.%d.%s
Host memory => 32768 MB, 12288 MB used (%s/proc/meminfo)
Memory limit => 1024 MB, 400 MB used (%s/sys/fs/cgroup/memory.max)
Memory limit => 768 MB, 400 MB used (queue-autoscale.limits.memory_limit_mb)
Cores => 1.5 (%s/sys/fs/cgroup/cpu.max)
OOM kills => 3

Directive => Local Value => Master Value
queue_autoscale.enabled => 1 => 1
queue_autoscale.admission => 1 => 1
queue_autoscale.any_version => 0 => 0
queue_autoscale.root => %s => /
queue_autoscale.record_dir => %s => /dev/shm
