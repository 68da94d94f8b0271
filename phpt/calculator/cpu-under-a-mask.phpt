--TEST--
Under an affinity mask, only the allowed CPUs count
--FILE--
<?php
require __DIR__ . '/../support/app.inc';

$host = (new Host(cores: 4))->edit('proc/self/status', '~0-3~', '2-3');
refresh($calculator = calculator());
$host->put(['proc/stat' => "cpu  7500 0 0 6500\ncpu0 1000 0 0 0\ncpu1 1000 0 0 0\ncpu2 300 0 0 700\ncpu3 200 0 0 800\nctxt 1\n"]);

check('their number and their usage', pick(refresh($calculator), 'total_cores', 'current_cpu_percent'), [2.0, 25.0]);
?>
--EXPECT--
ok
