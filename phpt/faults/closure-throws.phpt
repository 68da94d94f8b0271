--TEST--
A closure's exception reaches the caller, and the next calculation is whole
--FILE--
<?php
require __DIR__ . '/../support/app.inc';

foreach (['trackSettlingWorkersWith', 'countHostWorkersWith'] as $method) {
    $host = Host::container(limit: 4096, usage: 500);
    refresh($calculator = calculator());
    $host->oomKills(1);
    $exception = new DomainException();
    $calculator->$method(fn() => throw $exception);
    check("{$method}: the same exception", thrown(fn() => refresh($calculator, 3)), $exception);

    $calculator->$method(null);
    check("{$method}: the kill of that reading is not lost", calculate($calculator, 3)['oom_backoff_ceiling'], 3);
}

$calculator->trackSettlingWorkersWith(fn() => 'no list');
check('a wrong type is an Error', thrown(fn() => refresh($calculator)) instanceof TypeError);
$host->cgroup(limit: 4096, usage: 700);
$calculator->trackSettlingWorkersWith(null);
check('a refresh that failed left the cache stale', calculate($calculator)['used_memory_mb'], 700.0);
?>
--EXPECT--
ok
