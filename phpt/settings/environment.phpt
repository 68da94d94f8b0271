--TEST--
A variable applies where its key is absent from the config
--FILE--
<?php
require __DIR__ . '/../support/app.inc';

new Host(total: 16384, used: 1000);
$limit = fn() => refresh()['total_memory_mb'];
putenv('QUEUE_AUTOSCALE_MEMORY_LIMIT_MB=4Gi');
check('an absent key', $limit(), 4096.0);
App::limits(memory_limit_mb: 2048);
check('a key with a value', $limit(), 2048.0);
App::limits(memory_limit_mb: null);
check('a key that is null', $limit(), 16384.0);

App::limits();
putenv('QUEUE_AUTOSCALE_MEMORY_LIMIT_MB=lots');
check('a variable that is not understood', [$limit(), $limit()], [16384.0, 16384.0]);
check('is named once', array_map(fn($line) => mentions($line, 'QUEUE_AUTOSCALE_MEMORY_LIMIT_MB', 'lots'), App::warnings()), [true]);
?>
--EXPECT--
ok
