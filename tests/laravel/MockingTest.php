<?php

declare(strict_types=1);

namespace Tests\Laravel;

use Cbox\LaravelQueueAutoscale\Scaling\Calculators\CapacityCalculator;
use Cbox\LaravelQueueAutoscale\Scaling\Calculators\OomBackoff;
use Cbox\LaravelQueueAutoscale\Scaling\DTOs\CapacityCalculationResult;
use Cbox\LaravelQueueAutoscale\Scaling\DTOs\LimitingFactor;
use Cbox\LaravelQueueAutoscale\Scaling\ResourceEstimateResolver;
use Cbox\LaravelQueueAutoscale\Workers\WorkerMemoryPeakReader;
use Illuminate\Support\Facades\Log;
use Mockery;

final class MockingTest extends LaravelTestCase
{
    public function test_a_full_mock_is_injected_in_place_of_the_calculator(): void
    {
        $three = new CapacityCalculationResult(3, 3, 3, 3, LimitingFactor::Balanced);
        $this
            ->mock(CapacityCalculator::class)
            ->expects('calculateMaxWorkers')
            ->with(1, Mockery::any())
            ->andReturn($three);

        $result = $this->app->call(fn(CapacityCalculator $c) => $c->calculateMaxWorkers(1, $this->estimate()));

        $this->assertSame($three, $result);
    }

    public function test_the_other_three_classes_can_be_mocked_whole(): void
    {
        $estimate = $this->estimate();

        $this->assertSame(
            $estimate,
            Mockery::mock(ResourceEstimateResolver::class, ['hostEstimate' => $estimate])->hostEstimate(),
        );
        $this->assertSame(4, Mockery::mock(OomBackoff::class, ['ceiling' => 4])->ceiling(9));
        $this->assertSame(64.0, Mockery::mock(WorkerMemoryPeakReader::class, ['peakMb' => 64.0])->peakMb(1));
    }

    public function test_a_partial_calculator_still_calculates_and_keeps_its_reading_when_invalidation_is_stubbed(): void
    {
        $this->partialMock(CapacityCalculator::class)->expects('invalidateCache')->twice();

        $this->assertSame(12, $this->nextCycle(2)->finalMaxWorkers);
        $this->host->set('memory.current', 1700 << 20);
        $this->assertSame(12, $this->nextCycle(2)->finalMaxWorkers);
    }

    public function test_a_partial_resolver_keeps_its_measurements(): void
    {
        $resolver = $this->partialMock(ResourceEstimateResolver::class);
        $resolver->expects('reset');

        $resolver->setMeasuredMemory('redis', 'mail', 300.0, 9);
        $resolver->reset();

        $this->assertSame(300.0, $resolver->resolve('redis', 'mail')->memoryMbPerWorker);
    }

    public function test_a_partial_backoff_holds(): void
    {
        Log::shouldReceive('channel->warning')->once();
        $backoff = Mockery::mock(OomBackoff::class)->makePartial();

        $backoff->observe(oomKillCount: 0);
        $backoff->observe(oomKillCount: 1);

        $this->assertSame([6, 6], [$backoff->ceiling(currentWorkers: 6), $backoff->ceiling(currentWorkers: 2)]);
    }

    public function test_a_partial_reader_reads_what_is_not_stubbed(): void
    {
        ini_set('queue_autoscale.root', '/');
        $reader = Mockery::mock(WorkerMemoryPeakReader::class, ['/proc'])->makePartial();
        $reader->allows(['peakMb' => 1.0]);

        $this->assertSame(1.0, $reader->peakMb(getmypid()));
        $this->assertGreaterThan(1.0, $reader->residentMb(getmypid()));
    }
}
