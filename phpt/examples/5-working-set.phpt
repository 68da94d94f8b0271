--TEST--
Example 5: a container is sized by its working set, and capped by its node's free memory
--FILE--
<?php
require __DIR__ . '/../support/app.inc';

$host = (new Host(total: 16384, used: 15000))->cgroup(limit: 2048, usage: 1500, inactive: 400);
$keys = ['memory_scope', 'used_memory_mb', 'headroom_mb', 'memory_capped_by', 'by_memory'];
check('with room on the node', pick(refresh(workers: 2), ...$keys), ['cgroup', 1100.0, 640.8, null, 7]);

$host->memory(total: 16384, used: 15800);
$result = refresh(workers: 2);
check('on a crowded node', pick($result, ...$keys), ['cgroup', 1100.0, 584.0, 'host', 6]);
check('the explanation', $result['memory_explanation'], '0.6GB available of 2.0GB (cgroup, capped by host free memory), 128MB/worker');
?>
--EXPECT--
ok
