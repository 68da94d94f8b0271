<?php

declare(strict_types=1);

namespace QueueAutoscale\Tests\Kernel;

// Called by run: host.php WORK ARGUMENT...

use InvalidArgumentException;

require __DIR__ . '/autoload.php';

try {
    $request = new Request(array_slice($argv, 2), require __DIR__ . '/cases.php');
} catch (InvalidArgumentException $error) {
    fwrite(STDERR, "{$error->getMessage()}\n");
    exit(2);
}

$suite = new Suite($argv[1]);
$passed = $suite->run($request->checks);
$failed = count($request->checks) - $passed;

$suite->copyTraces($request->traces);

echo "{$passed} passed, {$failed} failed. Traces are in {$request->traces}\n";
exit($passed > 0 && $failed === 0 ? 0 : 1);
