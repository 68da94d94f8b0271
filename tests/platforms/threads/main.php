<?php

// php main.php SERVER EXTENSION

declare(strict_types=1);

require __DIR__ . '/../../../phpt/support/Root.inc';
require __DIR__ . '/../../../phpt/support/Host.inc';

const THREADS = 4;
const REQUESTS = 25;

[, $server, $extension] = $argv;
$host = Host::container(limit: 777, usage: 100);
$host->put(['php.ini' => "extension={$extension}\nqueue_autoscale.root={$host->path}\n"]);

$defines = "queue_autoscale.enabled=0\nhtml_errors=0\nmax_execution_time=0\n";
$command = [$server, THREADS, REQUESTS, "{$host->path}/php.ini", $defines, __DIR__ . '/request.php'];
$process = proc_open($command, [1 => ['pipe', 'w']], $pipes);
$output = stream_get_contents($pipes[1]);
$status = proc_close($process);

if ($status !== 0 || $output !== str_repeat("ok\n", THREADS * REQUESTS)) {
    echo $output, "The server's status was {$status}.\n";
    exit(1);
}
printf("%d threads each served %d requests correctly.\n", THREADS, REQUESTS);
