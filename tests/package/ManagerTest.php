<?php

declare(strict_types=1);

namespace Tests\Package;

final class ManagerTest extends PackageTestCase
{
    private const OUR_KEYS = ['peak_reserve_mb', 'settling_charge_mb', 'pool_rule'];

    public function test_one_idle_worker_and_then_jobs_with_large_children_stay_under_the_limit(): void
    {
        $this->supervise(self::MANAGER, ['TEST_MIN_WORKERS' => 1]);
        $this->await('an idle worker', fn() => $this->recorded('decisions')->where('currentWorkers', 1)->count() >= 3);

        $this->app->push('ConvertVideo', jobs: 40, mb: 250, ms: 2000);
        $this->awaitJobs(40);

        $this->assertPeakFitsTheLimit(atLeastMb: 2 * 250);
        $this->assertEachJobRanOnce(40);
        foreach ($this->recorded('decisions') as $decision) {
            $this->assertTrue($decision['status']['active']);
            $this->assertSame(
                [],
                array_diff(self::OUR_KEYS, array_keys($decision['capacity']['details']['memory_details'])),
            );
        }
    }

    public function test_an_urgent_queue_with_no_minimum_gets_a_worker_beside_a_full_pool(): void
    {
        $backlog = 3000;
        $this->app->push('RenderReport', jobs: $backlog, mb: 80, ms: 2000);
        $this->supervise(self::MANAGER, ['TEST_URGENT_QUEUE' => 'true']);
        $this->await('memory to hold the pool at one size', function (): bool {
            $latest = $this->recorded('decisions')->where('queue', 'default')->take(-3);

            return (
                $latest
                    ->where('capacity.limitingFactor', 'memory')
                    ->where('currentWorkers', '>', 3)
                    ->filter(static fn($decision) => $decision['targetWorkers'] <= $decision['currentWorkers'])
                    ->count() === 3
            );
        });

        $this->app->push('SendEmail', jobs: 3, queue: 'urgent');
        $this->await('the urgent jobs', fn() => collect($this->finished())->where('queue', 'urgent')->count() === 3);

        $this->stop();
        $left = (int) $this->app->artisan(['queue:left'])->mustRun()->getOutput();
        $this->assertGreaterThan($backlog / 2, $left);
        $this->assertPeakFitsTheLimit(atLeastMb: 4 * 80);
        $this->assertEachJobRanOnce($backlog + 3 - $left);
    }

    public function test_a_manager_that_another_command_calls_is_known_as_one(): void
    {
        $this->app->push('RenderReport', jobs: 12, mb: 230, ms: 1000);
        $this->supervise(['serve:queues']);

        $this->awaitJobs(12);

        // The line that a manager writes as it starts.
        $this->assertMatchesRegularExpression('/INFO: .*queue_autoscale.*1024/', $this->app->log());
        $this->assertPeakFitsTheLimit(atLeastMb: 230);
        $this->assertEachJobRanOnce(12);
    }

    public function test_no_scale_down_policy_asks_our_calculator_and_keeps_an_idle_pool(): void
    {
        $this->app->push('SendEmail', jobs: 30, ms: 1000);
        $this->supervise(self::MANAGER, ['TEST_NO_SCALE_DOWN' => 'true', 'TEST_MAX_WORKERS' => 4]);

        $held = $this->await('the policy to prevent a scale-down', fn() => $this->recorded(
            'decisions',
        )->first(static fn($decision) => str_contains($decision['reason'], 'NoScaleDownPolicy')));

        $this->assertGreaterThan($held['capacity']['finalMaxWorkers'], $held['targetWorkers']);
        [$policy] = $this->recorded('policies');
        $this->assertTrue($policy['shares_the_managers_calculator']);
        $this->assertSame([], array_diff(self::OUR_KEYS, array_keys($policy['details']['memory_details'])));
    }

    /** laravel-queue-metrics 3.1 reports a whole core for a job that sleeps, and one core has no room for that. */
    public function test_jobs_that_wait_fill_the_pool_on_one_core(): void
    {
        $this->app->push('SendEmail', jobs: 200, ms: 1000);
        $this->supervise(self::MANAGER, ['TEST_DEFAULT_LIMITS' => 'true', 'TEST_MAX_WORKERS' => 6]);

        $this->awaitJobs(40);

        $this->assertSame(6, $this->recorded('decisions')->max('targetWorkers'));
    }

    public function test_the_debug_command_adds_the_running_pools_limit_and_job_classes(): void
    {
        $this->app->push('ConvertVideo', jobs: 40, mb: 300, ms: 2000);
        $this->supervise(self::MANAGER, ['TEST_MAX_WORKERS' => 2]);
        $this->awaitJobs(4);

        $output = $this->app->artisan(['queue:autoscale:debug', '--no-ansi'])->mustRun()->getOutput();

        [$own, $ours] = explode('=== Capacity (queue_autoscale) ===', $output);
        $this->assertStringContainsString('Debugging queue: redis:default', $own);
        $this->assertStringContainsString('Pending', $own);
        $this->assertMatchesRegularExpression('/\d+ of 1024 MB/', $ours);
        $this->assertStringContainsString('redis:default', $ours);
        // The child's 300 MB, within a tenth.
        $this->assertMatchesRegularExpression('/ConvertVideo.*\b(2[7-9]\d|3[0-2]\d|330)\b/', $ours);
    }
}
