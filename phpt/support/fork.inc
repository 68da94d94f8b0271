<?php

/** Runs `$work` in a fork, and gives its exit code and what `$finally` returned as the fork shut down. */
function inFork(Closure $work, Closure $finally): array
{
    [$ours, $theirs] = stream_socket_pair(STREAM_PF_UNIX, STREAM_SOCK_STREAM, 0);
    $pid = pcntl_fork();
    if ($pid === 0) {
        // A lock left held would hang the fork.
        pcntl_alarm(50);
        ini_set('display_errors', '0');
        register_shutdown_function(function () use ($theirs, $finally) {
            ini_set('memory_limit', '-1');
            fwrite($theirs, serialize($finally()));
        });
        $work();
        exit(0);
    }
    fclose($theirs);
    $result = unserialize(stream_get_contents($ours));
    pcntl_waitpid($pid, $status);

    return [pcntl_wifexited($status) ? pcntl_wexitstatus($status) : 'signal ' . pcntl_wtermsig($status), $result];
}
