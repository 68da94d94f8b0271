--TEST--
With no root set, the machine that runs the tests is read
--FILE--
<?php
require __DIR__ . '/../support/app.inc';

preg_match('/MemTotal:\s+(\d+)/', file_get_contents('/proc/meminfo'), $total);
$result = refresh();

check('a real scope', in_array($result['memory_scope'], ['host', 'cgroup'], true));
check('a limit within its memory', $result['total_memory_mb'] > 0 && $result['total_memory_mb'] <= $total[1] / 1024);
check('cores within its CPUs', $result['total_cores'] > 0 && $result['total_cores'] <= preg_match_all('/^cpu\d/m', file_get_contents('/proc/stat')));
check('the cores do not waver', count(array_unique(array_map(fn() => refresh()['total_cores'], range(1, 300)))), 1);
?>
--EXPECT--
ok
