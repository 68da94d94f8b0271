<?php

require __DIR__ . '/app.inc';

/** A task of 2 GiB and one vCPU, in which we have a sidecar that declares 256 MiB. */
const TASK = [
    'Limits' => ['CPU' => 1, 'Memory' => 2048],
    'Containers' => [
        ['DockerId' => 'us', 'KnownStatus' => 'RUNNING', 'Limits' => ['CPU' => 2]],
        ['DockerId' => 'sidecar', 'KnownStatus' => 'RUNNING', 'Limits' => ['CPU' => 512, 'Memory' => 256]],
    ],
];

/** A host that hides its task's limits, with a mock of the metadata endpoint on loopback. */
final class Ecs
{
    public readonly Root $root;
    private mixed $server;
    private array $pipes = [];

    /** @param 'prompt'|'late'|'dripping'|'failing'|'redirecting' $manner */
    public function __construct(array|string $task = TASK, string $manner = 'prompt')
    {
        $this->root = Root::of('ecs-v2-hidden-task-limit')->put(['requests' => '']);
        $this->answer($task, $manner);
        $this->server = proc_open([PHP_BINARY, '-n', __DIR__ . '/ecs-server.inc', $this->root->path], [1 => ['pipe', 'w']], $this->pipes);
        putenv('ECS_CONTAINER_METADATA_URI_V4=http://127.0.0.1:' . (int) fgets($this->pipes[1]) . '/v4/us');
    }

    public function answer(array|string $task, string $manner = 'prompt'): void
    {
        $this->root->put(['task' => is_array($task) ? json_encode($task) : $task, 'manner' => $manner]);
    }

    public function taskRequests(): int
    {
        return substr_count(file_get_contents("{$this->root->path}/requests"), '/v4/us/task ');
    }

    public function __destruct()
    {
        proc_terminate($this->server);
        proc_close($this->server);
    }
}

/** The reading, once the endpoint has been heard: on a starved machine the first request may time out. */
function answered(): array
{
    eventually(fn() => refresh() && !isset(findings()['ecs_unavailable']));

    return pick(reading(), 'memory_scope', 'memory_limit_mb', 'cores');
}
