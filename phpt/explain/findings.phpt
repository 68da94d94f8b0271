--TEST--
Each finding appears where it applies, and names what to change
--FILE--
<?php
require __DIR__ . '/../support/check.inc';

function config(string $key): mixed
{
    return $key === 'queue-autoscale' ? $GLOBALS['settings'] : null;
}

/** Checks that these, and no others, are the findings on a host. */
function finds(string $fixture, array $expected, array $settings = []): void
{
    $GLOBALS['settings'] = $settings;
    Root::of($fixture);
    $found = findings();
    check("the findings on {$fixture}", array_keys($found), array_keys($expected));
    foreach (array_intersect_key($expected, $found) as $code => $words) {
        check($found[$code], mentions($found[$code], ...$words));
    }
}

foreach (['vm-no-limits', 'lxc-lxcfs', 'docker-v2-private-namespace', 'inactive-cache-fills-limit'] as $healthy) {
    finds($healthy, []);
}
foreach (['ecs-v2-hidden-task-limit', 'v1-unlimited-4k-pages'] as $unlimited) {
    finds($unlimited, ['sized_against_node' => ['QUEUE_AUTOSCALE_MEMORY_LIMIT_MB']]);
    finds($unlimited, [], ['limits' => ['memory_limit_mb' => '2Gi']]);
}
finds('k8s-quarter-core', ['oom_group' => ['memory.oom.group'], 'cpu_admits_no_worker' => ['0.25', 'reserve_cpu_cores']]);
finds('k8s-quarter-core', ['oom_group' => []], ['limits' => ['reserve_cpu_cores' => 0]]);
finds('cache-active-file', []);
finds('cache-dentry-slab', []);
finds('vm-no-limits', ['setting_ignored' => ['max_cpu_percent', 'lots']], ['limits' => ['max_cpu_percent' => 'lots']]);

$minimum = fn(int $workers) => ['queues' => ['video' => ['workers' => ['min' => $workers], 'resources' => ['memory_mb' => 400]]]];
finds('docker-v2-private-namespace', [], $minimum(2));
finds('docker-v2-private-namespace', ['minimum_does_not_fit' => ['workers.min', 'video', '1200 MB']], $minimum(3));

new Root();
check('an unreadable host', mentions(findings()['host_unreadable'], 'queue_autoscale.root'));
?>
--EXPECT--
ok
