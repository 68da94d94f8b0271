<?php

declare(strict_types=1);

namespace Tests\Support;

use Closure;
use PHPUnit\Framework\TestCase;
use Symfony\Component\Process\Process;

/**
 * Runs a real supervisor from the given app's vendor/ in the example app, with a Redis of its own.
 * The given app's settings, storage and queues are never touched.
 */
abstract class SupervisorTestCase extends TestCase
{
    protected const LIMIT_MB = 1024;

    private const PATIENCE_SECONDS = 180;

    /** The first host, and the app as it is installed there. */
    protected ?MeteredHost $host = null;
    protected ?ExampleApp $app = null;

    private ?RedisServer $redis = null;

    /** @var list<array{Process, ExampleApp, MeteredHost}> */
    private array $supervisors = [];

    /** The Composer package under test. */
    abstract protected function package(): string;

    /** The file for EXAMPLE_INCLUDE. */
    abstract protected function settings(): string;

    protected function setUp(): void
    {
        $given = getenv('QUEUE_AUTOSCALE_APP');
        if (!$given) {
            $this->markTestSkipped('No app was given. Run scripts/test --app PATH.');
        }
        $this->assertDirectoryExists("{$given}/vendor/{$this->package()}", "The app lacks {$this->package()}.");

        $this->redis = new RedisServer(sys_get_temp_dir());
        $this->host = new MeteredHost(self::LIMIT_MB);
        $this->app = $this->install($this->host);
    }

    protected function tearDown(): void
    {
        $this->stop();
        $this->redis?->stop();
        [$this->supervisors, $this->app, $this->host] = [[], null, null];
    }

    /** Each host has its own storage, lock and shared record, and all have one Redis. */
    protected function install(MeteredHost $host): ExampleApp
    {
        return new ExampleApp([
            'LARAVEL_AUTOLOAD' => getenv('QUEUE_AUTOSCALE_APP') . '/vendor/autoload.php',
            'EXAMPLE_INCLUDE' => $this->settings(),
            'EXAMPLE_REDIS_PORT' => $this->redis->port,
        ], ['queue_autoscale.root' => $host->root]);
    }

    protected function supervise(
        array $command,
        array $env = [],
        ?ExampleApp $app = null,
        ?MeteredHost $host = null,
    ): Process {
        [$app, $host] = [$app ?? $this->app, $host ?? $this->host];
        $supervisor = $app->artisan([...$command, '--no-ansi'], $env);
        $supervisor->start();
        $host->watch($supervisor);
        $this->supervisors[] = [$supervisor, $app, $host];

        return $supervisor;
    }

    /** Lets the workers finish their jobs. */
    protected function stop(): void
    {
        foreach ($this->supervisors as [$supervisor]) {
            $supervisor->stop(timeout: 60);
        }
    }

    /** The first host's finished jobs. */
    protected function finished(): array
    {
        return $this->app->journal->read('finished');
    }

    protected function awaitJobs(int $count): void
    {
        $this->await("{$count} jobs", fn() => count($this->finished()) >= $count);
    }

    /** Returns the first true value that $look gives. */
    protected function await(string $what, Closure $look): mixed
    {
        $deadline = time() + self::PATIENCE_SECONDS;
        while (!($found = $look())) {
            // Asking also empties a supervisor's pipes, which would block it when full.
            $stopped = array_filter(
                array_column($this->supervisors, 0),
                static fn(Process $each) => !$each->isRunning(),
            );
            if ($stopped !== [] || time() > $deadline) {
                $this->fail("Gave up waiting for {$what}.\n" . $this->lastWords());
            }
            usleep(200_000);
        }

        return $found;
    }

    /** Stops the pool first, so that a job in progress is not taken for a lost one. */
    protected function assertEachJobRanOnce(int $pushed): void
    {
        $this->stop();
        $started = array_column($this->app->journal->read('started'), 'id');

        $this->assertCount($pushed, $started);
        $this->assertCount($pushed, array_unique($started));
        $this->assertEqualsCanonicalizing($started, array_column($this->finished(), 'id'));
    }

    /** The lower bound shows that the meter saw the jobs. */
    protected function assertPeakFitsTheLimit(int $atLeastMb): void
    {
        $this->assertGreaterThan($atLeastMb, $this->host->peakMb());
        $this->assertLessThan(self::LIMIT_MB, $this->host->peakMb(), $this->lastWords());
    }

    private function lastWords(): string
    {
        $words = count($this->finished()) . " jobs finished.\n";
        foreach ($this->supervisors as [$supervisor, $app]) {
            $words .=
                substr($supervisor->getOutput() . $supervisor->getErrorOutput(), -3000) . substr($app->log(), -3000);
        }

        return $words;
    }
}
