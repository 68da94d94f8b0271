<?php

declare(strict_types=1);

namespace Tests\Package;

use Tests\Support\MeteredHost;

final class ClusterTest extends PackageTestCase
{
    private const CLUSTER = ['QUEUE_AUTOSCALE_CLUSTER_ENABLED' => 'true'];

    public function test_a_known_heavy_job_after_a_flood_of_light_ones_stays_under_the_limit(): void
    {
        $this->app->push('RenderReport', mb: 339, ms: 1000);
        $this->supervise(self::MANAGER, [...self::CLUSTER, 'TEST_MIN_WORKERS' => 1]);
        $this->awaitJobs(1);

        $this->app->push('SendEmail', jobs: 300, ms: 500);
        $this->app->push('RenderReport', jobs: 10, mb: 339, ms: 2000);
        $this->awaitJobs(311);

        // More workers than could all run the heavy job.
        $this->assertGreaterThan(3, collect($this->finished())->unique('pid')->count());
        $this->assertPeakFitsTheLimit(atLeastMb: 339);
        $this->assertEachJobRanOnce(311);
    }

    public function test_heartbeats_carry_our_capacity_and_an_idle_manager_does_not_call_for_more_hosts(): void
    {
        $hosts = ['one' => new MeteredHost(4096), 'two' => new MeteredHost(4096)];
        $apps = collect($hosts)->map($this->install(...));
        $this->app->push('ConvertVideo', jobs: 100, mb: 300, ms: 3000);
        foreach ($apps as $name => $app) {
            $this->supervise(
                self::MANAGER,
                [
                    ...self::CLUSTER,
                    'QUEUE_AUTOSCALE_MANAGER_ID' => $name,
                    // The package alone ignores a limit with a unit.
                    'QUEUE_AUTOSCALE_MEMORY_LIMIT_MB' => '3Gi',
                    // One worker between two managers leaves one of them idle.
                    'TEST_MAX_WORKERS' => 1,
                ],
                $app,
                $hosts[$name],
            );
        }
        $summariesOfBoth = fn() => $apps->flatMap(fn($app) => $this->recorded('summaries', $app))->where(
            'manager_count',
            2,
        );

        $this->await(
            'three jobs',
            static fn() => $apps->flatMap(static fn($app) => $app->journal->read('finished'))->count() >= 3,
        );
        $summary = $this->await('the worker to stay on one host', static function () use ($summariesOfBoth): ?array {
            $latest = $summariesOfBoth()->take(-5);
            $places = $latest->map(static fn($each) => array_column($each['managers'], 'total_workers', 'manager_id'));

            return $places->unique()->count() === 1 && array_sum($places->last()) === 1 ? $latest->last() : null;
        });

        [$idle, $busy] = collect($summary['managers'])->sortBy('total_workers')->values();
        $this->assertEquals([3072, 3072], [$idle['memory_total_mb'], $busy['memory_total_mb']]);
        // 85% of the limit holds five workers at the 512 MB of an unknown one, and more of those that are known.
        $this->assertGreaterThanOrEqual(5, $busy['max_workers']);
        $this->assertGreaterThanOrEqual(5, $idle['max_workers']);
        $this->assertSame([], $summariesOfBoth()->where('scale_signal.action', 'scale_up')->all());
        $this->assertSame('hold', $summary['scale_signal']['action']);
    }
}
