--TEST--
The default that a heartbeat passes before 4.4 is floored as the host's estimate is
--FILE--
<?php
require __DIR__ . '/../support/app.inc';

App::$settings['cluster'] = ['enabled' => true];
Host::container(limit: 8192, usage: 1000)->worker(201, 'a', 300)->worker(202, 'b', 310)->worker(203, 'b', 320);
$hostEstimate = resolver()->hostEstimate();
$result = refresh(null, 3, defaultCost());

check("the host's estimate", memoryOf($hostEstimate), [310.0, 'measured', 3]);
check('the bare default', pick($result, 'worker_memory_mb', 'memory_estimate_source'), [310.0, 'measured']);
check('both give one ceiling', $result['final'], refresh(null, 3, $hostEstimate)['final']);
check("a caller's own figure is left alone", refresh(null, 3, cost(100))['worker_memory_mb'], 100.0);
?>
--EXPECT--
ok
