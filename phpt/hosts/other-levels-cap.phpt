--TEST--
A looser limit on another level caps the headroom at what that level has free
--FILE--
<?php
require __DIR__ . '/../support/app.inc';

(new Host())->put(['proc/self/cgroup' => "0::/pod/app\n"])
    ->set('pod/memory.max', 4096 << 20)->set('pod/memory.current', 3896 << 20)
    ->set('pod/app/memory.max', 2048 << 20)->set('pod/app/memory.current', 500 << 20);

check('the headroom', pick(refresh(), 'total_memory_mb', 'used_memory_mb', 'headroom_mb', 'memory_capped_by'), [2048.0, 500.0, 200.0, 'cgroup']);
?>
--EXPECT--
ok
