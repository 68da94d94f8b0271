<?php

declare(strict_types=1);

namespace Tests\Laravel;

use Symfony\Component\Process\Process;

/** What an operator can see of a manager, in its log, its output and queue:capacity. */
final class ManagerViewTest extends OperatorTestCase
{
    public function test_the_command_shows_the_managers_limit_cost_and_ceiling_until_it_exits(): void
    {
        $manager = $this->startManager(['--measured-mb=539'], ['QUEUE_AUTOSCALE_MEMORY_LIMIT_MB' => 1500]);
        $this->startWorker(env: ['PHP_INI_SCAN_DIR' => getenv('PHP_INI_SCAN_DIR')]);

        $report = $this->reportOnce(static fn($report) => $report['workers'] !== []);

        $this->assertSame("ceiling 1 at 539 MB\n", $manager->getOutput());
        $this->assertSame([$manager->getPid(), 1], [$report['manager']['pid'], $report['manager']['ceiling']]);
        $this->assertSame(1500.0, $report['memory']['limit_mb']);
        $this->assertSame(539.0, array_column($report['estimates'], 'memory_mb', 'workload')['database:default']);
        $line = '/^Manager: a ceiling of 1 worker, bound by memory, \d+ s ago/m';
        $this->assertMatchesRegularExpression($line, $this->capacity()->getOutput());

        $manager->stop(0);
        $this->assertNull($this->report()['manager']);
    }

    public function test_a_false_measurement_is_a_finding_outside_the_manager_too(): void
    {
        $this->startManager(['--measured-mb=1e80']);
        $this->startWorker(env: ['PHP_INI_SCAN_DIR' => getenv('PHP_INI_SCAN_DIR')]);

        $report = $this->reportOnce(static fn($report) => $report['workers'] !== []);

        $this->assertStringContainsString(' 1.0e80 MB ', $this->findings($report)['measurement_set_aside']);
    }

    public function test_a_worker_behind_a_shell_is_a_finding(): void
    {
        $this->startManager(['--shell']);

        $this->assertStringStartsWith('1 worker is hidden', $this->findings($this->report())['workers_behind_a_shell']);
        $this->reportOnce(static fn($report) => $report['workers'] === []);
    }

    public function test_a_manager_started_by_artisan_call_is_one_and_logs_its_start(): void
    {
        $this->assertStringEndsWith("at 512 MB\n", $this->app->artisan(['example:call'])->mustRun()->getOutput());

        $this->assertSame(1, preg_match_all('/INFO: queue_autoscale .* under 4096 MB \(cgroup\) (.*)/', $this->app->log(), $lines));
        $context = json_decode($lines[1][0], true);
        $this->assertSame(['manager_started', 4096], [$context['event'], $context['limit_mb']]);
    }

    public function test_a_manager_logs_why_the_extension_stood_aside(): void
    {
        $this->app->folder->write(['newer.php' => <<<'PHP'
            <?php
            spl_autoload_register(fn($class) => match ($class) {
                'Composer\InstalledVersions' => eval('namespace Composer; class InstalledVersions {
                    static function isInstalled() { return true; } static function getVersion() { return "4.7.0.0"; } }'),
                'Cbox\LaravelQueueAutoscale\Scaling\Calculators\CapacityCalculator' =>
                    eval('namespace Cbox\LaravelQueueAutoscale\Scaling\Calculators; class CapacityCalculator {}'),
                default => null,
            });
            $load = fn() => (int) !class_exists('Cbox\LaravelQueueAutoscale\Scaling\Calculators\CapacityCalculator');
            $app->booted(fn() => array_map(fn($name) => Illuminate\Support\Facades\Artisan::command($name, $load), ['other', 'queue:autoscale']));
            return [];
            PHP]);
        $env = ['EXAMPLE_INCLUDE' => "{$this->app->folder->path}/newer.php"];

        $this->app->artisan(['other'], $env)->mustRun();
        $this->assertSame('', $this->app->log());
        $this->app->artisan(['queue:autoscale'], $env)->mustRun();
        $this->assertMatchesRegularExpression('/stood aside.*4\.7\.0.*"event":"manager_stood_aside"/', $this->app->log());
    }

    public function test_very_verbose_gives_a_capacity_reason_in_a_cluster(): void
    {
        $output = fn(string $flag, int $cluster) => $this->app
            ->artisan(['queue:autoscale', $flag], ['CLUSTER' => $cluster])
            ->mustRun()
            ->getOutput();

        $this->assertStringContainsString('Memory Limit: 25 workers (3.1GB available of 4.0GB', $output('-vv', 1));
        $this->assertStringStartsWith('ceiling', $output('-v', 1));
        $this->assertStringStartsWith('ceiling', $output('-vv', 0));
    }

    private function startManager(array $options, array $env = []): Process
    {
        $manager = $this->start($this->app->artisan(['queue:autoscale', '--stay', ...$options], $env));
        $this->reportOnce(static fn($report) => $report['manager'] !== null && $manager->getOutput() !== '');

        return $manager;
    }
}
