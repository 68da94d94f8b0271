--TEST--
A worker that exits between any two reads of its files is dropped, and the others are kept
--FILE--
<?php
require __DIR__ . '/../support/manager.inc';

$zombie = fn(Host $host) => $host->edit('proc/202/stat', '~\) S~', ') Z')->put(['proc/202/status' => "Name:\tphp\nState:\tZ (zombie)\n", 'proc/202/cmdline' => '']);
$faults = [
    'listed, then gone' => fn(Host $host) => $host->put(['proc/202/stat' => null, 'proc/202/cmdline' => null, 'proc/202/environ' => null, 'proc/202/status' => null]),
    'gone after stat' => fn(Host $host) => $host->put(['proc/202/cmdline' => null, 'proc/202/environ' => null, 'proc/202/status' => null]),
    'gone before status' => fn(Host $host) => $host->put(['proc/202/status' => null]),
    'status opened too late' => fn(Host $host) => $host->put(['proc/202/status' => '']),
    'a zombie by its status' => fn(Host $host) => $host->put(['proc/202/status' => "Name:\tphp\nState:\tZ (zombie)\n"]),
    'a zombie throughout' => $zombie,
];

foreach ($faults as $fault => $strike) {
    foreach (['new' => false, 'known' => true] as $kind => $seenBefore) {
        $host = Host::container(limit: 4096, usage: 500)->worker(201, 'default', 200)->worker(202, 'default', 200);
        $manager = new Manager();
        $seenBefore && $manager->cycle(2);
        $strike($host);
        check("a {$kind} worker, {$fault}", [$manager->cycle(2)['worker_memory_mb'], liveWorkers()], [200.0, ['redis:default' => 1]]);
    }
}
?>
--EXPECT--
ok
