<?php

declare(strict_types=1);

namespace QueueAutoscale\Tests\Kernel;

// Runs inside the guest: guest.php WORK. It takes its cases from WORK/plan and lists those that pass in WORK/passed.

use ErrorException;
use Throwable;

require __DIR__ . '/autoload.php';

set_error_handler(static fn(int $level, string $message) => throw new ErrorException($message, severity: $level));

$work = $argv[1];
$checks = unserialize(file_get_contents("{$work}/plan"));
$guest = new Guest($work);
echo 'Linux ', php_uname('r'), ', cgroup ', getenv('queue_autoscale_guest'), ', PHP ', PHP_VERSION, "\n";

foreach ($checks as $name => $check) {
    try {
        $verdict = $check->run($guest, $name);
    } catch (Throwable $error) {
        $verdict = new Verdict($error->getMessage(), ['a run to the end' => false]);
    }

    printf("%-4s %-16s %s\n", $verdict->unmet === [] ? 'ok' : 'FAIL', $name, $verdict->summary);
    foreach ($verdict->unmet as $expectation) {
        echo "     expected {$expectation}\n";
    }
    if ($verdict->unmet === []) {
        file_put_contents("{$work}/passed", "{$name}\n", FILE_APPEND);
    }
}
