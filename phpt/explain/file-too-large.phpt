--TEST--
A file of over 16 MB is refused, and a finding says so
--FILE--
<?php
require __DIR__ . '/../support/app.inc';

$host = Host::container(limit: 2048, usage: 500);
$padded = fn(int $bytes) => $host->put(['sys/fs/cgroup/memory.stat' => str_pad('inactive_file ' . (100 << 20) . "\n", $bytes, "\n")]);

$padded(16 << 20);
check('at the limit it is read', [refresh()['used_memory_mb'], findings()], [400.0, []]);

$padded((16 << 20) + 1);
check('past it, that figure alone is lost', pick(refresh(), 'total_memory_mb', 'used_memory_mb'), [2048.0, 500.0]);
check('the finding', mentions(findings()['past_a_limit'], 'memory.stat', '16 MB'));

$host->set('memory.stat', null);
symlink('/dev/zero', "{$host->path}/sys/fs/cgroup/memory.stat");
check('a file without end is refused too', refresh()['used_memory_mb'], 500.0);
?>
--EXPECT--
ok
