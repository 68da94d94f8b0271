<?php

declare(strict_types=1);

namespace QueueAutoscale\Tests\Kernel;

// The first process in a trial's cgroup: supervise.php TRIAL_FILE

require __DIR__ . '/autoload.php';

Guest::refuseOutside();
$trial = unserialize(file_get_contents($argv[1]));

if ($trial->mode === Mode::Manager && $trial->settings->text('bootstrap') !== '') {
    (static fn(string $file) => require $file)($trial->settings->text('bootstrap'));
}
if ($trial->mode === Mode::Manager && $trial->runsLaravel()) {
    Laravel::boot();
}

(new Supervisor($trial))->run();
