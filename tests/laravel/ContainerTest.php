<?php

declare(strict_types=1);

namespace Tests\Laravel;

use Cbox\LaravelQueueAutoscale\Scaling\Calculators\CapacityCalculator;
use Cbox\LaravelQueueAutoscale\Scaling\DTOs\SettlingWorker;
use Cbox\LaravelQueueAutoscale\Scaling\ResourceEstimateResolver;
use Cbox\LaravelQueueAutoscale\Workers\WorkerMemoryPeakReader;
use Tests\Support\Folder;

final class ContainerTest extends LaravelTestCase
{
    public function test_injected_classes_size_the_pool(): void
    {
        $result = $this->app->call(static fn(
            CapacityCalculator $calculator,
            ResourceEstimateResolver $resolver,
        ) => $calculator->calculateMaxWorkers(2, $resolver->resolve('redis', 'default')));

        $this->assertSame(2 + intdiv(1000, 128), $result->finalMaxWorkers);
    }

    public function test_consumers_of_a_singleton_share_its_state(): void
    {
        $this->app->call(static fn(ResourceEstimateResolver $r) => $r->setMeasuredMemory('redis', 'mail', 300.0, 9));

        $shared = $this->app->make(ResourceEstimateResolver::class);
        $this->assertSame(300.0, $shared->resolve('redis', 'mail')->memoryMbPerWorker);
        $this->assertSame(128.0, (new ResourceEstimateResolver())->resolve('redis', 'mail')->memoryMbPerWorker);
    }

    public function test_the_container_builds_the_reader_with_its_default_or_a_given_proc_root(): void
    {
        $proc = new Folder();
        $proc->write(['7/status' => "VmHWM:\t  204800 kB\nVmRSS:\t  51200 kB\n"]);

        $reader = $this->app->make(WorkerMemoryPeakReader::class, ['procRoot' => $proc->path]);

        $this->assertSame([200.0, 50.0], [$reader->peakMb(pid: 7), $reader->residentMb(pid: 7)]);
        ini_set('queue_autoscale.root', '/');
        $this->assertGreaterThan(1.0, $this->app->make(WorkerMemoryPeakReader::class)->peakMb(getmypid()));
    }

    public function test_every_method_takes_the_packages_argument_names(): void
    {
        $resolver = new ResourceEstimateResolver();
        $resolver->setMeasured(
            memorySampleCount: 4,
            cpuSampleCount: 3,
            memoryMbPerWorker: 50.0,
            cpuCoresPerWorker: 0.5,
            queue: 'mail',
            connection: 'redis',
        );
        $resolver->setMeasuredCpu(sampleCount: 5, cpuCoresPerWorker: 0.1, queue: 'mail', connection: 'redis');
        $resolver->setMeasuredMemory(sampleCount: 6, memoryMbPerWorker: 150.0, queue: 'mail', connection: 'redis');
        $resolver->observeWorkerPeakMemory(peakMbByWorkload: ['redis:mail' => [200.0]]);
        $estimate = $resolver->resolve(queue: 'mail', connection: 'redis');

        $calculator = new CapacityCalculator();
        $calculator->trackSettlingWorkersWith(source: static fn() => [new SettlingWorker(residentMb: null, pid: 9)]);
        $calculator->countHostWorkersWith(counter: static fn() => 1);
        $result = $calculator->calculateMaxWorkers(estimate: $estimate, currentWorkers: 1);

        $this->assertSame([0.1, 5], [$estimate->cpuCoresPerWorker, $estimate->cpuSampleCount]);
        $this->assertSame(1 + intdiv(1000 - 200, 200), $result->finalMaxWorkers);
    }
}
