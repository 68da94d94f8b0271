<?php

declare(strict_types=1);

namespace Tests\Laravel;

use Cbox\LaravelQueueAutoscale\Scaling\Calculators\CapacityCalculator;
use Cbox\LaravelQueueAutoscale\Scaling\ResourceEstimateResolver;
use Illuminate\Support\Facades\Log;

final class SubclassTest extends LaravelTestCase
{
    public function test_a_bound_subclass_with_its_own_constructor_overrides_a_method_and_calls_the_parent(): void
    {
        $calculator = $this->instance(CapacityCalculator::class, $this->countingCalculator());

        $this->assertSame(12, $this->nextCycle(2)->finalMaxWorkers);
        $this->host->set('memory.current', 1200 << 20);
        $this->assertSame(7, $this->nextCycle(2)->finalMaxWorkers);
        $this->assertSame(2, $calculator->cycles);
    }

    public function test_a_clone_of_a_subclass_keeps_the_hold_and_then_goes_its_own_way(): void
    {
        Log::shouldReceive('channel->warning')->twice();
        $original = $this->countingCalculator();
        $this->nextCycle(5, $original);
        $this->host->set('memory.events', 'oom_kill 1');
        $this->nextCycle(5, $original);

        $copy = clone $original;
        $this->assertSame(5, $this->nextCycle(2, $copy)->finalMaxWorkers);
        $this->host->set('memory.events', 'oom_kill 2');
        $this->assertSame(2, $this->nextCycle(2, $copy)->finalMaxWorkers);

        $this->assertSame(5, $original->calculateMaxWorkers(2, $this->estimate())->finalMaxWorkers);
        $this->assertSame([2, 4], [$original->cycles, $copy->cycles]);
    }

    public function test_a_cloned_resolver_has_its_own_measurements(): void
    {
        $original = new ResourceEstimateResolver();
        $original->setMeasured('redis', 'mail', 0.5, 300.0, 9, 9);

        $copy = clone $original;
        $copy->setMeasuredMemory('redis', 'mail', 64.0, 1);

        $this->assertSame(300.0, $original->resolve('redis', 'mail')->memoryMbPerWorker);
        $this->assertSame(64.0, $copy->resolve('redis', 'mail')->memoryMbPerWorker);
        $this->assertSame(0.5, $copy->resolve('redis', 'mail')->cpuCoresPerWorker);
    }

    private function countingCalculator(): CapacityCalculator
    {
        return new class(0) extends CapacityCalculator {
            public function __construct(
                public int $cycles,
            ) {}

            public function invalidateCache(): void
            {
                $this->cycles++;
                parent::invalidateCache();
            }
        };
    }
}
