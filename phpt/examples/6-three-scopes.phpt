--TEST--
Example 6: a pod's hidden limit is given in the environment
--FILE--
<?php
require __DIR__ . '/../support/app.inc';

$host = (new Host(total: 65536, used: 30000))->cgroup(limit: null, usage: 2500);
$memory = fn() => pick(refresh(), 'memory_scope', 'headroom_mb', 'memory_capped_by', 'by_memory');
check('without the variable', $memory(), ['host', 25705.6, null, 200]);

putenv('QUEUE_AUTOSCALE_MEMORY_LIMIT_MB=4096');
check('with it', $memory(), ['configured', 981.6, null, 7]);

$host->cgroup(limit: 3072, usage: 2500);
check("and with the container's own limit", $memory(), ['configured', 572.0, 'cgroup', 4]);
?>
--EXPECT--
ok
