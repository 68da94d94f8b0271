--TEST--
Example 8: the typical peak floors the estimate, and an outlier does not
--FILE--
<?php
require __DIR__ . '/../support/app.inc';

$resolver = resolver();
$resolver->setMeasuredMemory('redis', 'imports', 96, 500);
$floored = function (array $peaks) use ($resolver) {
    $resolver->observeWorkerPeakMemory(['redis:imports' => array_map(floatval(...), $peaks)]);

    return memoryOf($resolver->resolve('redis', 'imports'));
};

check('four workers give the lower median', $floored([155, 410, 150, 152]), [152.0, 'measured', 4]);
check('twelve give the 90th percentile', $floored([410, ...range(150, 160)]), [160.0, 'measured', 12]);
check('one gives its peak', $floored([410]), [410.0, 'measured', 1]);
check('two give the lower', $floored([410, 150]), [150.0, 'measured', 2]);
?>
--EXPECT--
ok
