--TEST--
The sampler counts a child that has gone before its job ends
--EXTENSIONS--
pcntl
--FILE--
<?php
use QueueAutoscale\Native\Admission;

require __DIR__ . '/../support/admission.inc';
require __DIR__ . '/../support/Child.inc';

$colleague = new Colleague();
startWorker();
beginJob('Light');
Admission::finish(true);

beginJob('Heavy');
$child = new Child('default', mb: 150);
// While a job runs, only the sampler writes. Its second write is of a look that began after this.
$record = fn() => md5_file(glob("{$host->path}/queue_autoscale-*/record-*")[0]);
foreach (['first', 'second'] as $look) {
    $before = $record();
    check("the {$look} look", eventually(fn() => $record() !== $before));
}
$child->dismiss();
check('the child is left for PHP to collect', $child->reap(), 0);
Admission::finish(true);

$colleague->tell('begin');
check('the light class fits in the 100 MB that are left', eventually(fn() => admits('Light')));
check('the class with the child does not', admits('Heavy'), false);
check('the colleague ends', $colleague->reap(), 0);
?>
--EXPECT--
ok
