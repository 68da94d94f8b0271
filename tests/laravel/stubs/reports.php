<?php

declare(strict_types=1);

// Prints what our two functions return, with a worker and a finding so that no list is empty.

putenv('QUEUE_AUTOSCALE_MEMORY_LIMIT_MB=lots');
$command = [PHP_BINARY, '-n', '-r', 'echo "up\n"; fgets(STDIN);', 'queue:work'];
$worker = proc_open($command, [['pipe', 'r'], ['pipe', 'w']], $pipes);
fgets($pipes[1]);

echo serialize(['status' => QueueAutoscale\status(), 'explain' => QueueAutoscale\explain()]);
proc_close($worker);
