--TEST--
A worker that vanished as the OOM counter rose needed more than it was seen to hold
--FILE--
<?php
require __DIR__ . '/../support/manager.inc';

$host = Host::container(limit: 8192, usage: 900)->worker(201, 'killed', 300)->worker(202, 'timed-out', 300)->worker(203, 'survivor', 200);
$manager = new Manager();
$manager->cycle(3);

$host->end(202);
$manager->cycle(2);
$host->end(201)->oomKills(1);
$manager->cycle(1);

check('the victim costs more', $manager->estimateMb('killed') > 300);
check('one that went without a rise does not', $manager->estimateMb('timed-out'), 300.0);
check('nor does one that lived', $manager->estimateMb('survivor'), 200.0);
?>
--EXPECT--
ok
