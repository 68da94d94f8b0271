<?php

declare(strict_types=1);

namespace Tests\Package;

final class ManagerTest extends PackageTestCase
{
    private const OUR_KEYS = ['peak_reserve_mb', 'settling_charge_mb', 'pool_rule'];

    public function test_the_manager_works_off_a_backlog_with_a_pool_that_our_classes_size(): void
    {
        $this->push(jobs: 60, childMb: 1, seconds: 1);
        $this->startManager();

        $this->await('the jobs to finish', fn() => count($this->recorded('jobs')) === 60);

        $decisions = $this->recorded('decisions');
        foreach ($decisions as $decision) {
            $capacity = $decision['capacity'];
            $this->assertTrue($decision['status']['active']);
            $this->assertSame([], array_diff(self::OUR_KEYS, array_keys($capacity['details']['memory_details'])));
            $this->assertLessThanOrEqual(
                min($capacity['maxWorkersByCpu'], $capacity['maxWorkersByMemory']),
                $decision['targetWorkers'],
            );
        }
        // Only we start with one worker, however much memory is free.
        $this->assertSame(1, $decisions[0]['capacity']['maxWorkersByMemory']);
        $this->assertGreaterThan(1, collect($this->recorded('jobs'))->unique('worker')->count());
    }

    public function test_no_scale_down_policy_asks_our_calculator_and_keeps_an_idle_pool(): void
    {
        $this->push(jobs: 30, childMb: 1, seconds: 1);
        $this->startManager();

        $held = $this->await('the policy to prevent a scale-down', fn() => collect($this->recorded('decisions'))
            ->first(static fn($decision) => str_contains($decision['reason'], 'NoScaleDownPolicy')));

        $this->assertGreaterThan($held['capacity']['finalMaxWorkers'], $held['targetWorkers']);
        [$policy] = $this->recorded('policies');
        $this->assertTrue($policy['shares_the_managers_calculator']);
        $this->assertSame([], array_diff(self::OUR_KEYS, array_keys($policy['details']['memory_details'])));
    }

    /** laravel-queue-metrics 3.1 reports a whole core for a job that sleeps, and one core has no room for that. */
    public function test_jobs_that_wait_fill_the_pool_on_one_core(): void
    {
        $this->push(jobs: 200, childMb: 1, seconds: 1);
        $this->startManager(env: ['TEST_DEFAULT_LIMITS' => 'true', 'TEST_MAX_WORKERS' => 6]);

        $this->await('forty jobs', fn() => count($this->recorded('jobs')) >= 40);

        $this->assertSame(6, collect($this->recorded('decisions'))->max('targetWorkers'));
    }

    public function test_a_worker_whose_jobs_run_a_300_mb_child_costs_that_much_more(): void
    {
        $this->push(jobs: 40, childMb: 300, seconds: 3);
        $manager = $this->startManager();

        $this->await('six jobs', fn() => count($this->recorded('jobs')) >= 6);

        $memory = collect($this->recorded('decisions'))->last()['capacity']['details']['memory_details'];
        $this->assertSame('measured', $memory['memory_estimate_source']);
        $this->assertGreaterThan(330, $memory['worker_memory_mb']);
        $this->assertLessThan(450, $memory['worker_memory_mb']);
        $this->assertStringContainsString((int) $memory['worker_memory_mb'] . 'MB/worker', $manager->getOutput());
    }

    public function test_the_debug_command_shows_the_workers_of_a_running_manager_and_what_they_cost(): void
    {
        $this->push(jobs: 40, childMb: 300, seconds: 3);
        $this->startManager(env: ['TEST_MAX_WORKERS' => 2]);
        $this->await('two workers', fn() => collect($this->recorded('jobs'))->unique('worker')->count() === 2);

        // It sees one moment, which may fall between two children.
        $output = $this->await('the command to see the children', function (): ?string {
            $output = $this->artisan(['queue:autoscale:debug', '--no-ansi'])->mustRun()->getOutput();

            return preg_match('/Its live workers +\| 2, holding [7-9]\d\d MB/', $output) ? $output : null;
        });

        [$own, $ours] = explode('=== Capacity (queue_autoscale) ===', $output);
        $this->assertStringContainsString('Debugging queue: redis:default', $own);
        $this->assertStringContainsString('Pending', $own);
        $this->assertMatchesRegularExpression('/Memory limit: cgroup +\| 256 of 4096 MB used/', $ours);
        $this->assertMatchesRegularExpression('/Cost per worker +\| (3[3-9]|4[0-4])\d MB \(measured\)/', $ours);
        $this->assertStringContainsString('(bound by: memory)', $ours);
    }
}
