--TEST--
The classes can be subclassed without a constructor call
--FILE--
<?php
require __DIR__ . '/../support/app.inc';

Host::container(limit: 1000, usage: 550);
$calculator = new class extends Cbox\LaravelQueueAutoscale\Scaling\Calculators\CapacityCalculator {
    public int $invalidations = 0;

    /** A name that the parent uses privately. */
    public string $native = 'its own';

    public function __construct() {}

    public function invalidateCache(): void
    {
        $this->invalidations++;
        parent::invalidateCache();
    }
};
check('an override that calls the parent', [refresh($calculator)['final'], $calculator->invalidations, $calculator->native], [2, 1, 'its own']);

$reader = new class extends Cbox\LaravelQueueAutoscale\Workers\WorkerMemoryPeakReader {
    public function peakMb(int $pid): ?float
    {
        return parent::peakMb($pid) ?? 7.0;
    }
};
check('a reader', $reader->peakMb(1), 7.0);

$bare = fn(string $class) => (new ReflectionClass($class))->newInstanceWithoutConstructor();
check('as a mock is made', [refresh($bare(REPLACED[0]))['final'], $bare(REPLACED[1])->ceiling(1), memoryOf($bare(REPLACED[2])->hostEstimate())[0]], [2, null, 128.0]);
?>
--EXPECT--
ok
