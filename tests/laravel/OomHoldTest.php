<?php

declare(strict_types=1);

namespace Tests\Laravel;

use Carbon\CarbonImmutable;
use Cbox\LaravelQueueAutoscale\Scaling\Calculators\OomBackoff;
use Illuminate\Support\Carbon;
use Illuminate\Support\Facades\Date;
use Illuminate\Support\Facades\Log;
use Mockery;

final class OomHoldTest extends LaravelTestCase
{
    protected function setUp(): void
    {
        parent::setUp();
        $this->travelTo(Carbon::parse('2026-10-14 12:00:00 UTC'));
    }

    protected function tearDown(): void
    {
        Date::useDefault();
        parent::tearDown();
    }

    public function test_a_kill_holds_the_pool_until_the_clock_has_moved_five_minutes(): void
    {
        $this->expectWarnings('stack', ['oom_kills' => 2, 'hold_seconds' => 300]);
        $this->assertSame(14, $this->nextCycle(4)->finalMaxWorkers);

        $this->host->set('memory.events', 'oom_kill 2');
        $this->assertSame([4, 4, '2026-10-14T12:05:00+00:00'], $this->hold(workers: 4));

        $this->travel(299)->seconds();
        $this->assertSame([4, 4, '2026-10-14T12:05:00+00:00'], $this->hold(workers: 3));

        $this->travel(1)->seconds();
        $this->assertSame([13, null, null], $this->hold(workers: 3));
    }

    public function test_a_second_kill_restarts_the_hold_with_the_configured_length_and_channel(): void
    {
        config(['queue-autoscale.limits.oom_backoff_seconds' => '60', 'queue-autoscale.manager.log_channel' => 'ops']);
        $this->expectWarnings(
            'ops',
            ['oom_kills' => 1, 'hold_seconds' => 60],
            ['oom_kills' => 3, 'hold_seconds' => 60],
        );
        $this->nextCycle(4);
        $this->host->set('memory.events', 'oom_kill 1');
        $this->nextCycle(4);

        $this->travel(45)->seconds();
        $this->host->set('memory.events', 'oom_kill 4');

        $this->assertSame([2, 2, '2026-10-14T12:01:45+00:00'], $this->hold(workers: 2));
    }

    public function test_a_length_of_zero_means_no_hold_and_no_log_line(): void
    {
        config(['queue-autoscale.limits.oom_backoff_seconds' => 0]);
        Log::shouldReceive('channel')->never();
        $this->nextCycle(4);

        $this->host->set('memory.events', 'oom_kill 1');

        $this->assertSame([14, null, null], $this->hold(workers: 4));
    }

    public function test_the_deadline_is_shown_in_the_apps_time_zone(): void
    {
        // What Laravel does with app.timezone as it boots.
        date_default_timezone_set('Asia/Kolkata');
        $this->travelTo(Carbon::parse('2026-10-14 17:30:00'));
        $this->expectWarnings('stack', ['oom_kills' => 1, 'hold_seconds' => 300]);
        $this->nextCycle(4);

        $this->host->set('memory.events', 'oom_kill 1');

        $this->assertSame([4, 4, '2026-10-14T17:35:00+05:30'], $this->hold(workers: 4));
    }

    public function test_an_app_with_immutable_dates_gets_an_immutable_deadline_that_expires(): void
    {
        Date::use(CarbonImmutable::class);
        $this->expectWarnings('stack', ['oom_kills' => 1, 'hold_seconds' => 300]);
        $backoff = new OomBackoff();

        $backoff->observe(0);
        $backoff->observe(1);

        $this->assertInstanceOf(CarbonImmutable::class, $backoff->holdUntil());
        $this->assertSame('2026-10-14T12:05:00+00:00', $backoff->holdUntil()->toIso8601String());
        $this->assertSame(4, $backoff->ceiling(4));
        $this->travel(5)->minutes();
        $this->assertSame([null, null], [$backoff->ceiling(4), $backoff->holdUntil()]);
    }

    /** The final count, the hold's ceiling and its deadline. */
    private function hold(int $workers): array
    {
        $result = $this->nextCycle($workers);
        $memory = $result->details['memory_details'];

        return [$result->finalMaxWorkers, $memory['oom_backoff_ceiling'], $memory['oom_backoff_until']];
    }

    private function expectWarnings(string $channelName, array ...$contexts): void
    {
        $channel = Mockery::mock();
        foreach ($contexts as $context) {
            $channel->expects('warning')->with(
                'Kernel OOM-killed processes on this host; holding worker capacity at its current count',
                $context,
            );
        }
        Log::shouldReceive('channel')->with($channelName)->andReturn($channel);
    }
}
