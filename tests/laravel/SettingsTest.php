<?php

declare(strict_types=1);

namespace Tests\Laravel;

use Cbox\LaravelQueueAutoscale\Scaling\Calculators\CapacityCalculator;
use Cbox\LaravelQueueAutoscale\Scaling\DTOs\EstimateSource;
use Cbox\LaravelQueueAutoscale\Scaling\DTOs\ResourceEstimate;
use Cbox\LaravelQueueAutoscale\Scaling\ResourceEstimateResolver;
use Illuminate\Config\Repository;
use Illuminate\Support\Facades\Log;
use Mockery;

final class SettingsTest extends LaravelTestCase
{
    public function test_changed_limits_apply_at_the_next_call_even_to_a_cached_reading(): void
    {
        $calculator = new CapacityCalculator();
        $this->assertSame(10, $calculator->calculateMaxWorkers(0, $this->estimate())->maxWorkersByMemory);

        config([
            'queue-autoscale.limits.max_memory_percent' => 50,
            'queue-autoscale.limits.max_cpu_percent' => 75,
            'queue-autoscale.limits.reserve_cpu_cores' => 28,
        ]);
        $result = $calculator->calculateMaxWorkers(0, $this->estimate());

        $this->assertSame(3, $result->maxWorkersByMemory);
        // A first reading counts as 50% busy, which leaves a quarter of four cores.
        $this->assertSame(10, $result->maxWorkersByCpu);
    }

    public function test_a_memory_limit_with_a_unit_applies_from_the_next_cycle(): void
    {
        $this->assertSame('cgroup', $this->nextCycle(0)->details['memory_details']['memory_scope']);

        config(['queue-autoscale.limits.memory_limit_mb' => '1Gi']);
        $memory = $this->nextCycle(0)->details['memory_details'];

        $this->assertSame(['configured', 1024.0], [$memory['memory_scope'], $memory['total_memory_mb']]);
    }

    public function test_estimates_follow_the_config_as_it_changes(): void
    {
        $resolver = new ResourceEstimateResolver();
        $this->assertSame(128.0, $resolver->resolve('redis', 'video.hd')->memoryMbPerWorker);

        config(['queue-autoscale.limits.worker_memory_mb_estimate' => 256]);
        $this->assertSame(256.0, $resolver->resolve('redis', 'video.hd')->memoryMbPerWorker);
        $this->assertSame(256.0, ResourceEstimate::globalDefault()->memoryMbPerWorker);

        config([
            'queue-autoscale.queues' => ['video.*' => ['resources' => ['memory_mb' => '2048', 'cpu_cores' => '500m']]],
        ]);
        $this->assertEquals(
            new ResourceEstimate(0.5, 2048.0, EstimateSource::Config, EstimateSource::Config),
            $resolver->resolve('redis', 'video.hd'),
        );
    }

    public function test_ini_restore_puts_the_root_back(): void
    {
        ini_restore('queue_autoscale.root');

        $this->assertSame('/', ini_get('queue_autoscale.root'));
    }

    public function test_an_apps_own_config_repository_is_asked(): void
    {
        $this->assertSame(10, $this->nextCycle(0)->maxWorkersByMemory);

        $this->instance('config', new class(config()->all()) extends Repository {
            public function get($key, $default = null)
            {
                $items = $this->items;
                $items['queue-autoscale']['limits']['max_memory_percent'] = 50;

                return (new Repository($items))->get($key, $default);
            }
        });

        $this->assertSame(3, $this->nextCycle(0)->maxWorkersByMemory);
    }

    public function test_an_unreadable_setting_gives_the_default_and_one_warning_on_the_managers_channel(): void
    {
        config(['queue-autoscale.limits.max_memory_percent' => 'lots', 'queue-autoscale.manager.log_channel' => 'ops']);
        $channel = Mockery::mock();
        $channel
            ->expects('warning')
            ->withArgs(static fn($text) => str($text)->containsAll(['max_memory_percent', 'lots']));
        Log::shouldReceive('channel')->with('ops')->andReturn($channel);

        $this->assertSame([10, 10], [$this->nextCycle(0)->maxWorkersByMemory, $this->nextCycle(0)->maxWorkersByMemory]);
    }
}
