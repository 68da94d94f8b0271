--TEST--
Where /proc hides the workers, the pool is sized by the formulas and does not stall at one
--FILE--
<?php
require __DIR__ . '/../support/manager.inc';

$host = Host::container(limit: 4096, usage: 500);
$formulas = fn() => pick((new Manager())->cycle(1), 'final', 'pool_rule');
check('as under hidepid=2, with no entry', $formulas(), [1 + 23, null]);

mkdir("{$host->path}/proc/201");
check('as under hidepid=1, with an entry that cannot be read', $formulas(), [1 + 23, null]);
check('the reader says so', reader()->peakMb(201), null);

$host->put(['proc/meminfo' => null, 'proc/stat' => null, 'proc/uptime' => null]);
check('as under subset=pid, with processes only', $formulas(), [1 + 23, null]);

$host->worker(202, 'default', 300)->put(['proc/202/environ' => null]);
check("a worker whose environment is another user's is still watched", liveWorkers(), ['redis:default' => 1]);
?>
--EXPECT--
ok
