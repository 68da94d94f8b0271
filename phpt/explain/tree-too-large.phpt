--TEST--
A pool of over 32768 processes is refused, and a finding says so
--FILE--
<?php
require __DIR__ . '/../support/app.inc';

$host = Host::container(limit: 2048, usage: 500)->worker(200, 'default', 50)->process(201, 200, 0);
$addChild = fn(int $pid) => symlink('201', "{$host->path}/proc/{$pid}");

array_map($addChild, range(202, 200 + 32767));
check('at the limit it is read', [liveWorkers(), isset(findings()['past_a_limit'])], [['redis:default' => 1], false]);

$addChild(99_999);
check('past it, the host is still sized', refresh(workers: 1)['by_memory'], 1 + 9);
check('the finding', mentions(findings()['past_a_limit'], '32768 processes'));
?>
--EXPECT--
ok
