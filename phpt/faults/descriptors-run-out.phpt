--TEST--
With few or no descriptors a reading is right or is given up, and nothing is forgotten
--EXTENSIONS--
posix
--FILE--
<?php
require __DIR__ . '/../support/manager.inc';

$host = Host::container(limit: 4096, usage: 500)->worker(201, 'default', 60)->process(301, 201, 240);
$manager = new Manager();
$manager->cycle(1);
posix_setrlimit(POSIX_RLIMIT_NOFILE, 64, (int) posix_getrlimit()['hard openfiles']);
$outcome = fn(Manager $manager) => ($result = $manager->cycle(1))['total_memory_mb'] ?? $result['factor'];

for ($hogs = []; $hog = @fopen(__FILE__, 'r');) {
    $hogs[] = $hog;
}
check('with none, the fallback', $outcome($manager), 'system_metrics_unavailable');
check('which takes no worker away', $manager->cycle(40)['final'], 40);
check('and no peak', reader()->peakMb(201), null);
check('and a finding', array_key_first(findings()), 'host_unreadable');

foreach (range(1, 4) as $free) {
    array_pop($hogs);
    foreach ([$manager, new Manager()] as $each) {
        check("with {$free}, the container's limit is never missed", in_array($outcome($each), [4096.0, 'system_metrics_unavailable'], true));
    }
}

$hogs = [];
check('afterwards', [$outcome($manager), liveWorkers(), $manager->estimateMb()], [4096.0, ['redis:default' => 1], 300.0]);

$open = scandir('/proc/self/fd');
array_map(fn() => $manager->cycle(1), range(1, 100));
check('cycles keep none open', scandir('/proc/self/fd'), $open);
?>
--EXPECT--
ok
