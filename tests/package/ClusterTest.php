<?php

declare(strict_types=1);

namespace Tests\Package;

final class ClusterTest extends PackageTestCase
{
    public function test_heartbeats_carry_our_capacity_and_an_idle_manager_does_not_call_for_more_hosts(): void
    {
        $this->push(jobs: 100, childMb: 300, seconds: 3);
        foreach (['one', 'two'] as $name) {
            $this->startManager($name, [
                'QUEUE_AUTOSCALE_CLUSTER_ENABLED' => 'true',
                // The package alone ignores a limit with a unit.
                'QUEUE_AUTOSCALE_MEMORY_LIMIT_MB' => '3Gi',
                // One worker between two managers leaves one of them idle.
                'TEST_MAX_WORKERS' => 1,
            ]);
        }
        $summariesOfBoth = fn() => collect($this->recorded('summaries'))->where('manager_count', 2);

        $this->await('three jobs', fn() => count($this->recorded('jobs')) >= 3);
        $summary = $this->await('the worker to stay on one host', static function () use ($summariesOfBoth): ?array {
            $latest = $summariesOfBoth()->take(-5);
            $places = $latest->map(static fn($each) => array_column($each['managers'], 'total_workers', 'manager_id'));

            return $places->unique()->count() === 1 && array_sum($places->last()) === 1 ? $latest->last() : null;
        });

        [$idle, $busy] = collect($summary['managers'])->sortBy('total_workers')->values();
        $this->assertEquals([3072, 3072], [$idle['memory_total_mb'], $busy['memory_total_mb']]);
        $this->assertSame(['memory', 'memory'], [$idle['capacity_limiter'], $busy['capacity_limiter']]);
        // 85% of the limit leaves 2355 MB: 18 workers at the default 128 MB, and 5 or 6 with their children.
        $this->assertContains(18, array_column($summariesOfBoth()->first()['managers'], 'max_workers'));
        $this->assertContains($busy['max_workers'], [5, 6, 7]);
        $this->assertGreaterThanOrEqual(5, $idle['max_workers']);
        $this->assertSame([], $summariesOfBoth()->where('scale_signal.action', 'scale_up')->all());
        $this->assertSame('hold', $summary['scale_signal']['action']);
    }
}
