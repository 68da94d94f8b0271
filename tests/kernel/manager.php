<?php

declare(strict_types=1);

namespace QueueAutoscale\Tests\Kernel;

// The stand-in manager's process: manager.php queue:autoscale TRIAL_FILE

require __DIR__ . '/autoload.php';

Guest::refuseOutside();
$trial = unserialize(file_get_contents($argv[2]));

if ($trial->settings->text('bootstrap') !== '') {
    (static fn(string $file) => require $file)($trial->settings->text('bootstrap'));
}

(new Manager($trial))->run();
