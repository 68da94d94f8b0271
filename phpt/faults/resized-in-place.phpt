--TEST--
A limit that changes under the process is followed at the next reading
--FILE--
<?php
require __DIR__ . '/../support/app.inc';

$root = Root::of('resize-before');
$calculator = calculator();

foreach (['resize-before', 'resize-after', 'resize-before'] as $fixture) {
    $root->put(Root::fixtures()[$fixture]['files']);
    check($fixture, reading($calculator), labelled($fixture));
}

$host = (new Host())->cgroup(limit: null, usage: 100);
$limits = fn() => pick(refresh($calculator), 'memory_scope', 'total_cores');
check('no limits', $limits(), ['host', 8.0]);
$host->cgroup(limit: 1024, usage: 100)->quota(2);
check('limits appear', $limits(), ['cgroup', 2.0]);
$host->cgroup(limit: null, usage: 100)->set('cpu.max', 'max 100000');
check('and go', $limits(), ['host', 8.0]);
?>
--EXPECT--
ok
