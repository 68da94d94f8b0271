--TEST--
Names that are not UTF-8 work everywhere, and stay apart
--FILE--
<?php
require __DIR__ . '/../support/app.inc';

App::resources("declared\xff", memory_mb: 501);
App::resources('glob*', memory_mb: 502);
App::resources("pattern\xfe*", memory_mb: 508);
Host::container(limit: 8192, usage: 900)->worker(201, "watched\xff", 503)->worker(202, "watched\xfe", 504);
$resolver = resolver();
$resolver->setMeasuredMemory('redis', "measured\xff", 505, 1);
$resolver->setMeasuredMemory('redis', "nul\0byte", 506, 1);
$resolver->observeWorkerPeakMemory(["redis:given\xff" => [507.0]]);
$mb = fn(string $queue) => (int) $resolver->resolve('redis', $queue)->memoryMbPerWorker;

check('each is found', array_map($mb, ["declared\xff", "glob\xfe1", "watched\xff", "watched\xfe", "measured\xff", "nul\0byte", "given\xff"]), range(501, 507));
// musl's fnmatch() matches nothing to such a pattern, and so neither does the package.
check('such a pattern matches as in PHP', $mb("pattern\xfe1"), fnmatch("pattern\xfe*", "pattern\xfe1") ? 508 : 128);
check('no other name is found', array_map($mb, ["declared\xfe", "measured\xfe", 'nul', "given\xfe"]), [128, 128, 128, 128]);
check('the report can be encoded', is_string(json_encode(QueueAutoscale\explain("\xff", "\xfe"))));
check('and has the declared cost', in_array(501.0, array_column(QueueAutoscale\explain('redis', "declared\xff")['estimates'], 'memory_mb'), true));
?>
--EXPECT--
ok
