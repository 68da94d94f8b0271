<?php

declare(strict_types=1);

namespace Tests\Laravel;

use Closure;
use PHPUnit\Framework\TestCase;
use Symfony\Component\Process\Process;
use Tests\Support\ExampleApp;
use Tests\Support\QuietHost;

/** Real processes of the example app, in a cgroup that shows 256 of 4096 MB in use. */
abstract class OperatorTestCase extends TestCase
{
    protected ExampleApp $app;

    private QuietHost $host;

    /** @var list<Process> */
    private array $started = [];

    protected function setUp(): void
    {
        $this->host = new QuietHost();
        $this->app = new ExampleApp(['EXAMPLE_INCLUDE' => __DIR__ . '/stand-in/operator.php'], [
            'queue_autoscale.root' => $this->host->root,
        ]);
    }

    protected function tearDown(): void
    {
        foreach ($this->started as $process) {
            $process->stop(0);
        }
    }

    protected function start(Process $process): Process
    {
        $this->started[] = $process;
        $process->start();

        return $process;
    }

    protected function startWorker(string $queue = 'default', array $env = []): Process
    {
        return $this->start($this->app->artisan(['queue:work', 'database', "--queue={$queue}", '--sleep=1'], $env));
    }

    protected function workOff(): void
    {
        $this->app->artisan(['queue:work', 'database', '--stop-when-empty', '--sleep=0'])->mustRun();
    }

    protected function capacity(array $options = [], array $env = []): Process
    {
        $run = $this->app->artisan(['queue:capacity', ...$options], $env);
        $run->run();

        return $run;
    }

    protected function report(array $env = []): array
    {
        return json_decode($this->capacity(['--json'], $env)->getOutput(), true, flags: JSON_THROW_ON_ERROR);
    }

    /** The first report that meets the condition. */
    protected function reportOnce(Closure $condition): array
    {
        $deadline = time() + 60;
        do {
            $report = $this->report();
        } while (!$condition($report) && time() < $deadline);
        $this->assertTrue((bool) $condition($report), json_encode($report));

        return $report;
    }

    /** @return array<string, string> the messages by code */
    protected function findings(array $report): array
    {
        return array_column($report['findings'], 'message', 'code');
    }
}
