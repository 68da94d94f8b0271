<?php

declare(strict_types=1);

// Starts one worker as root and one as nobody, and prints what nobody can see.

require __DIR__ . '/../../../phpt/support/app.inc';

$start = static function (string $queue): array {
    $command = ['sh', '-c', 'echo; read line', 'queue:work', 'redis', "--queue={$queue}"];
    $process = proc_open($command, [['pipe', 'r'], ['pipe', 'w']], $pipes);
    fgets($pipes[1]);

    return [$process, $pipes];
};
$workers = [$start('theirs')];
posix_setgid(65_534);
posix_setuid(65_534);
$workers[] = $start('ours');

echo
    json_encode([
        'host_is_read' => in_array(refresh(workers: 2)['memory_scope'], ['host', 'cgroup'], true),
        'workers' => liveWorkers(),
    ])
;
