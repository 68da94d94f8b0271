--TEST--
A cgroup over 64 levels deep is refused, and a finding says so
--FILE--
<?php
require __DIR__ . '/../support/app.inc';

$at = fn(int $depth) => Host::container(limit: 2048, usage: 500)->put(['proc/self/cgroup' => '0::' . str_repeat('/a', $depth) . "\n"]);

$at(64);
check('at the limit it is read', [refresh()['memory_scope'], findings()], ['cgroup', []]);

$at(65);
check('past it, the host is still read', refresh()['memory_scope'], 'host');
check('the finding', mentions(findings()['past_a_limit'], '64 levels'));
?>
--EXPECT--
ok
