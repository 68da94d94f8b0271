<?php

declare(strict_types=1);

namespace Tests\Package;

use Closure;
use Illuminate\Filesystem\Filesystem;
use PHPUnit\Framework\TestCase;
use Symfony\Component\Process\Process;
use Tests\Support\Folder;
use Tests\Support\Php;
use Tests\Support\QuietHost;
use Tests\Support\RedisServer;

/**
 * Runs the real manager from the given app's vendor/ in a throw-away app with a Redis of its own.
 * The given app's settings, storage and queues are never touched.
 */
abstract class PackageTestCase extends TestCase
{
    private const PATIENCE_SECONDS = 120;

    private ?Folder $app = null;
    private ?RedisServer $redis = null;
    private ?QuietHost $host = null;

    /** @var list<Process> */
    private array $managers = [];

    protected function setUp(): void
    {
        $given = getenv('QUEUE_AUTOSCALE_APP');
        if (!$given) {
            $this->markTestSkipped('No app was given. Run scripts/test --app PATH.');
        }
        $this->assertDirectoryExists("{$given}/vendor/cboxdk/laravel-queue-autoscale", 'The app lacks the package.');

        $this->host = new QuietHost();
        $this->app = new Folder();
        (new Filesystem())->copyDirectory(__DIR__ . '/app', $this->app->path);
        $this->app->write(['bootstrap/cache/.keep' => '', 'log' => '']);
        symlink("{$given}/vendor", "{$this->app->path}/vendor");
        $this->redis = new RedisServer($this->app->path);
    }

    protected function tearDown(): void
    {
        foreach ($this->managers as $manager) {
            $manager->stop(timeout: 60);
        }
        $this->redis?->stop();
        [$this->app, $this->host] = [null, null];
    }

    protected function artisan(array $arguments, array $env = []): Process
    {
        $command = [...$this->host->options(), "{$this->app->path}/artisan", ...$arguments];
        $env['TEST_REDIS_PORT'] = $this->redis->port;

        return Php::process($command, $env);
    }

    protected function push(int $jobs, int $childMb, int $seconds): void
    {
        $this->artisan(['push', $jobs, $childMb, $seconds])->mustRun();
    }

    /** Each manager has its own storage, and so its own lock, as on separate hosts. */
    protected function startManager(string $name = 'manager', array $env = []): Process
    {
        $env['QUEUE_AUTOSCALE_MANAGER_ID'] = $name;
        $env['LARAVEL_STORAGE_PATH'] = "{$this->app->path}/storage/{$name}";
        $manager = $this->artisan(['queue:autoscale', '-vv', '--interval=2', '--no-ansi'], $env);
        $manager->start();

        return $this->managers[] = $manager;
    }

    /** What app/Recorder.php has written on a topic. */
    protected function recorded(string $topic): array
    {
        $file = "{$this->app->path}/{$topic}.jsonl";

        return array_map(static fn($line) => json_decode($line, associative: true), is_file($file) ? file($file) : []);
    }

    /** Returns the first true value that $look gives. */
    protected function await(string $what, Closure $look): mixed
    {
        $deadline = time() + self::PATIENCE_SECONDS;
        while (!($found = $look())) {
            // Asking also empties a manager's pipes, which would block it when full.
            $stopped = array_filter($this->managers, static fn(Process $manager) => !$manager->isRunning());
            if ($stopped !== [] || time() > $deadline) {
                $this->fail("Gave up waiting for {$what}.\n" . $this->lastWords());
            }
            usleep(200_000);
        }

        return $found;
    }

    private function lastWords(): string
    {
        $texts = array_map(static fn(Process $m) => $m->getOutput() . $m->getErrorOutput(), $this->managers);
        $texts[] = file_get_contents("{$this->app->path}/log");

        return implode("\n", array_map(static fn($text) => substr($text, -3000), $texts));
    }
}
