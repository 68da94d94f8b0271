--TEST--
A copy starts with the state of its original, and then goes its own way
--FILE--
<?php
require __DIR__ . '/../support/app.inc';

$host = Host::container(limit: 4096, usage: 550);

foreach (['clone' => fn($object) => clone $object, 'serialize' => fn($object) => unserialize(serialize($object))] as $way => $copy) {
    check("{$way} before first use", array_map(fn($class) => $copy(new $class())::class, REPLACED), REPLACED);

    $resolver = resolver();
    $resolver->setMeasured('redis', "caf\xe9", 0.1 + 0.2, 300.1, 1, 2);
    $resolver->observeWorkerPeakMemory(['redis:b' => [400.0]]);
    $twin = $copy($copy($resolver));
    $resolver->setMeasuredMemory('redis', "caf\xe9", 999, 9);
    check("{$way} a resolver", [memoryOf($twin->resolve('redis', "caf\xe9")), memoryOf($twin->hostEstimate())], [[300.1, 'measured', 2], [400.0, 'measured', 1]]);

    $backoff = backoff();
    array_map($backoff->observe(...), [0, 1]);
    $twin = $copy($backoff);
    check("{$way} a backoff", [$backoff->ceiling(3), $twin->ceiling(5), $twin->holdUntil() == $backoff->holdUntil()], [3, 5, true]);

    $host->oomKills(0);
    refresh($calculator = calculator());
    $host->oomKills(1);
    refresh($calculator, 4);
    $twin = $copy($calculator);
    $host->oomKills(2);
    refresh($calculator, 9);
    $host->oomKills(1);
    check("{$way} a calculator", [calculate($calculator)['oom_backoff_ceiling'], refresh($twin)['oom_backoff_ceiling']], [9, 4]);

    $result = $calculator->calculateMaxWorkers(1, cost());
    check("{$way} a result", $copy($result) == $result);
}
?>
--EXPECT--
ok
