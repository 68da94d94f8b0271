--TEST--
Workers that hold what they peak at need no reserve
--FILE--
<?php
require __DIR__ . '/../support/manager.inc';

App::resources('default', memory_mb: 100);
$host = Host::container(limit: 2000, usage: 600);
array_map(fn($pid) => $host->worker($pid, 'default', 100), range(201, 205));

check("the ceiling is the formula's", pick((new Manager())->cycle(5), 'by_memory', 'peak_reserve_mb'), [5 + 11, 0.0]);
?>
--EXPECT--
ok
