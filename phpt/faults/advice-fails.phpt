--TEST--
A broken profile, a broken log and a faulty record fail no calculation
--FILE--
<?php
require __DIR__ . '/../support/manager.inc';

eval('namespace Cbox\LaravelQueueAutoscale\Contracts; interface ProfileContract {}');
final class BrokenProfile implements Cbox\LaravelQueueAutoscale\Contracts\ProfileContract
{
    public function resolve(): array
    {
        throw new DomainException();
    }
}

$host = Host::container(limit: 2000, usage: 700)->set('memory.oom.group', 1);
App::$settings['queues'] = ['broken' => BrokenProfile::class, 'default' => ['resources' => ['memory_mb' => 100]]];
ini_set('queue_autoscale.record_dir', "{$host->path}/proc/meminfo");
ini_set('error_log', "{$host->path}/errors");
App::$logFails = true;
$manager = new Manager();

check('each cycle', array_map(fn() => $manager->cycle(0)['final'], range(1, 3)), [10, 10, 10]);
$errors = file_get_contents("{$host->path}/errors");
check("each warning is in PHP's log once", [substr_count($errors, 'memory.oom.group'), substr_count($errors, 'record_dir')], [1, 1]);
?>
--EXPECT--
ok
