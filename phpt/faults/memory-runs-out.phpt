--TEST--
PHP's memory limit may strike at any allocation of a call, and shutdown code can still size
--EXTENSIONS--
pcntl
--SKIPIF--
<?php getenv("USE_ZEND_ALLOC") === "0" and die("skip there is no memory limit without the allocator of PHP"); ?>
--FILE--
<?php
require __DIR__ . '/../support/manager.inc';
require __DIR__ . '/../support/fork.inc';

App::resources('default', memory_mb: 100);
Host::container(limit: 1000, usage: 550)->worker(201, 'default', 100);
$manager = new Manager();
$manager->cycle(1);
$calls = [
    'a cycle' => fn() => $manager->calculator->calculateMaxWorkers(1, $manager->resolver->resolve('redis', 'default')),
    'explain()' => fn() => QueueAutoscale\explain(),
    'status()' => fn() => QueueAutoscale\status(),
    'serialize()' => fn() => unserialize(serialize(clone $manager->resolver)),
];

foreach ($calls as $name => $call) {
    // Each amount of slack moves the allocation that fails.
    foreach (range(0, 15) as $slack) {
        $exhaust = function () use ($call, $slack) {
            ini_set('memory_limit', (string) memory_get_usage(true));
            for ($kept = [str_repeat('x', $slack * 4096)]; true;) {
                $kept = [$kept, $call()];
            }
        };
        $outcome = inFork($exhaust, fn() => [str_contains(error_get_last()['message'], 'memory size'), $manager->cycle(1)['final']]);
        check("{$name}, with {$slack} pages less", $outcome, [255, [true, 4]]);
    }
}
?>
--EXPECT--
ok
