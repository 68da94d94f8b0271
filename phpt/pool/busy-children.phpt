--TEST--
The CPU time of a child that is still running counts as its worker's
--FILE--
<?php
require __DIR__ . '/../support/manager.inc';

$host = new Host();
$manager = new Manager();
$manager->resolver->setMeasuredCpu('redis', 'video', 1.0, 50);
foreach ([[201], [201], [201], [201, 202]] as $cycle => $workers) {
    foreach ($workers as $pid) {
        $ticks = 110 * ($cycle + 1);
        $host->worker($pid, 'video', 56)->process($pid + 100, $pid, 100);
        $host->edit('proc/' . ($pid + 100) . '/stat', '/ 10 10 0 0 /', " {$ticks} 0 0 0 ");
    }
    usleep(1_050_000);
    $result = $manager->cycle(count($workers), 'video');
}
check('so a true measurement stands', [$result['worker_cpu_core_estimate'], App::warnings()], [1.0, []]);
?>
--EXPECT--
ok
