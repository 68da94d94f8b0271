--TEST--
No number from PHP panics, or admits a worker that does not fit
--FILE--
<?php
require __DIR__ . '/../support/app.inc';

Host::container(limit: 2000, usage: 700);
$floats = [NAN, INF, -INF, -1.0, 0.0, 1e-300, 1e300, (float) PHP_INT_MAX];
$ints = [PHP_INT_MIN, -1, 0, 3, PHP_INT_MAX];
$fits = function (string $claim, array $result, int $workers) {
    $added = $result['final'] - max($workers, 0);
    check("{$claim} fits", $result['final'] >= 0 && ($added <= 0 || $added * $result['worker_memory_mb'] <= 1300));
};

foreach ($floats as $float) {
    $text = var_export($float, true);
    foreach ($ints as $int) {
        $calculator = calculator();
        $fits("{$int} workers of {$text} MB", refresh($calculator, $int, cost($float, 0.2)), $int);
        $fits("{$int} workers of {$text} cores", refresh($calculator, $int, cost(128, $float)), $int);

        $calculator->trackSettlingWorkersWith(fn() => [settling($int, $float), settling(7, $float)]);
        $calculator->countHostWorkersWith(fn() => $int);
        $fits("a settling worker {$int} of {$text} MB", refresh($calculator, 2), 2);

        $resolver = resolver();
        $resolver->setMeasured('redis', 'q', $float, $float, $int, $int);
        $resolver->observeWorkerPeakMemory(['redis:q' => [$float], 7 => [$float, $int, 'text', null], 'redis:r' => $float]);
        foreach ([$resolver->resolve('redis', 'q'), $resolver->hostEstimate()] as $estimate) {
            check("an estimate from {$text} has its minimum", $estimate->memoryMbPerWorker >= 16 && $estimate->cpuCoresPerWorker >= 0.01);
            $fits("an estimate from {$text}", refresh(null, $int, $estimate), $int);
        }
        check("pid {$int} has no peak", reader()->peakMb($int), null);
    }
    foreach (QueueAutoscale\Native\Services::limitKeys() as $key) {
        App::limits(...[$key => $float]);
        $fits("{$key} of {$text}", refresh(null, 2, resolver()->resolve('redis', 'q')), 2);
        check("{$key} of {$text} is explained", is_string(json_encode(QueueAutoscale\explain())));
    }
    App::limits();
}

check('an unknown cost admits no more than a known one', refresh(null, 2, cost(NAN, NAN))['final'] <= refresh(null, 2, cost())['final']);
check('an infinite cost admits none', [refresh(null, 2, cost(mb: INF))['final'], refresh(null, 2, cost(cores: INF))['final']], [2, 2]);
?>
--EXPECT--
ok
