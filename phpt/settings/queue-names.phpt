--TEST--
A queue's entry is its exact name, else the first glob that matches
--FILE--
<?php
require __DIR__ . '/../support/app.inc';

new Host();
$mb = fn(int $mb) => ['resources' => ['memory_mb' => $mb]];
App::$settings['queues'] = [
    'tenant.*' => $mb(201),
    'tenant.big' => $mb(202),
    'tenant.b*' => $mb(203),
    'tenant.bare' => ['workers' => ['max' => 3]],
    'tenant.profiled' => 'App\Profile',
    'shard-[0-3]' => $mb(204),
    'v?' => $mb(205),
    'nested' => ['path' => $mb(206)],
    '2024' => $mb(207),
];
$expected = [
    'tenant.big' => 202, 'tenant.blue' => 201, 'tenant.bare' => 128, 'tenant.profiled' => 128, 'tenantXbig' => 128,
    'shard-2' => 204, 'shard-7' => 128, 'v1' => 205, 'v10' => 128, 'nested.path' => 206, '2024' => 207, '' => 128,
];

foreach ($expected as $queue => $expectedMb) {
    check("the queue '{$queue}'", resolver()->resolve('redis', (string) $queue)->memoryMbPerWorker, (float) $expectedMb);
}
?>
--EXPECT--
ok
