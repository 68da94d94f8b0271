--TEST--
No worker is priced as unseen outside a manager, in a cluster, or where the cost is declared
--FILE--
<?php
require __DIR__ . '/../support/manager.inc';

Host::container(limit: 4096, usage: 100);
$batch = fn(int $mb) => [intdiv(3481 - 100, $mb), null];

check('outside a manager', pick(refresh(null, 0, resolver()->resolve('redis', 'default')), 'final', 'pool_rule'), $batch(128));
App::resources('declared', memory_mb: 200);
check('a declared cost', pick((new Manager())->cycle(0, 'declared'), 'final', 'pool_rule'), $batch(200));
App::$settings['cluster'] = ['enabled' => true];
check('a cluster', pick((new Manager())->cycle(0), 'final', 'pool_rule'), $batch(128));
?>
--EXPECT--
ok
