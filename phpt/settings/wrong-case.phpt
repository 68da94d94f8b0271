--TEST--
A key in the wrong case is named
--FILE--
<?php
require __DIR__ . '/../support/manager.inc';

new Host();
App::$settings = ['Cluster' => [], 'limits' => ['Memory_Limit_MB' => 512, 'max_cpu_percent' => 80, 'other' => 1]];
App::resources('video', MEMORY_MB: 300);
(new Manager())->cycle(0);

check('the warnings', App::warnings(), [
    'queue-autoscale.Cluster is in the wrong case, so it was ignored. Name it cluster.',
    'queue-autoscale.limits.Memory_Limit_MB is in the wrong case, so it was ignored. Name it memory_limit_mb.',
    'queue-autoscale.queues.video.resources.MEMORY_MB is in the wrong case, so it was ignored. Name it memory_mb.',
]);
?>
--EXPECT--
ok
