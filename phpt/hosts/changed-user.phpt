--TEST--
A process that has changed its user reads its host on a kernel before 6.4
--EXTENSIONS--
posix
--SKIPIF--
<?php
posix_geteuid() === 0 or die('skip only root can change its user');
exec('strace -o /dev/null true 2>&1', result_code: $status);
$status === 0 or die('skip strace is needed to stand in for an old kernel');
?>
--FILE--
<?php
require __DIR__ . '/../support/check.inc';

$code = <<<'PHP'
    $worker = proc_open([PHP_BINARY, '-n', '-r', 'echo "ready\n"; fgets(STDIN);', '--', 'queue:work'], [['pipe', 'r'], ['pipe', 'w']], $pipes);
    fgets($pipes[1]);
    posix_setuid(65534) or exit('still root');
    echo array_sum(array_column(QueueAutoscale\explain()['workers'], 'count'));
    PHP;
preg_match_all('~/\S*(queue_autoscale|/posix)\.so$~m', file_get_contents('/proc/self/maps'), $loaded);
$extensions = array_map(fn($file) => "-dextension={$file}", array_unique($loaded[0]));

// Those kernels have no PR_GET_AUXV, and such a process may not open /proc/self/auxv.
$command = ['strace', '-o', '/dev/null', '-e', 'inject=prctl:error=EINVAL', PHP_BINARY, '-n', ...$extensions, '-r', $code];
check('its worker is seen', shell_exec(implode(' ', array_map(escapeshellarg(...), $command)) . ' 2>&1'), '1');
?>
--EXPECT--
ok
