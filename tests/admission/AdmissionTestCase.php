<?php

declare(strict_types=1);

namespace Tests\Admission;

use Closure;
use PDO;
use PHPUnit\Framework\TestCase;
use Redis;
use Symfony\Component\Process\Process;
use Tests\Support\Container;
use Tests\Support\ExampleApp;
use Tests\Support\RedisServer;

/**
 * Real workers under a faked limit. They have 300 MB for jobs, and a class that has never run claims
 * 200 MB. So while one such job is held, the next must wait, and neither needs any real memory.
 */
abstract class AdmissionTestCase extends TestCase
{
    private const PATIENCE_SECONDS = 90;

    protected Container $container;
    protected ExampleApp $app;
    protected ?Redis $redis = null;

    private ?RedisServer $server = null;

    /** @var list<Process> */
    private array $processes = [];

    protected function setUp(): void
    {
        $this->container = new Container(limitMb: 600, usedMb: 276, cores: 2);
        $this->open('database');
    }

    protected function tearDown(): void
    {
        foreach ($this->processes as $process) {
            $process->stop(0);
        }
        $this->server?->stop();
        $this->processes = [];
        unset($this->app, $this->container);
    }

    /** Begins again, with a new app. The connection is one of those in app/include.php. */
    protected function open(string $connection, array $ini = []): void
    {
        $env = ['EXAMPLE_INCLUDE' => __DIR__ . '/app/include.php', 'TEST_CONNECTION' => $connection];
        if (str_contains($connection, 'redis')) {
            if (!extension_loaded('redis')) {
                self::markTestSkipped('This PHP has no phpredis.');
            }
            $this->server = new RedisServer(sys_get_temp_dir());
            $this->redis = new Redis();
            $this->redis->connect('127.0.0.1', $this->server->port);
            $env['EXAMPLE_REDIS_PORT'] = $this->server->port;
        }
        $this->app = new ExampleApp($env, ['queue_autoscale.root' => $this->container->root, ...$ini]);
    }

    protected function start(Process $process): Process
    {
        $process->start();

        return $this->processes[] = $process;
    }

    /** Not yet started. A later option overrides an earlier one. */
    protected function worker(string ...$options): Process
    {
        return $this->app->artisan(['queue:work', '--sleep=0.05', '--timeout=0', '--memory=1024', ...$options]);
    }

    protected function work(string ...$options): Process
    {
        return $this->start($this->worker(...$options));
    }

    /** @return list<Process> */
    protected function pool(int $workers, string ...$options): array
    {
        return array_map(fn() => $this->work(...$options), range(1, $workers));
    }

    protected function workOff(string ...$options): void
    {
        self::assertSame(0, $this->exitOf($this->work('--stop-when-empty', ...$options)), $this->state());
    }

    /** A worker whose one job claims most of the room until `release()`. */
    protected function occupy(string $class = 'Held', string $queue = 'occupied'): Process
    {
        $before = count($this->started());
        $this->app->push($class, queue: $queue);
        $worker = $this->work('--once', "--queue={$queue}");
        $this->await('the held job starts', fn() => count($this->started()) > $before);

        return $worker;
    }

    protected function release(): void
    {
        touch($this->path('released'));
    }

    /** Runs the class once, so that its size is known, and leaves no trace in the journal. */
    protected function learn(string $class, int $mb = 1): void
    {
        $this->release();
        $this->app->push($class, mb: $mb);
        $this->workOff();
        array_map(unlink(...), array_map($this->path(...), ['released', 'started.jsonl', 'finished.jsonl']));
    }

    /** The workers begin and end a round of Laravel's loop, and no job starts. */
    protected function assertTakesNoJob(Process ...$workers): void
    {
        $before = $this->started();
        $this->awaitRounds(2, ...$workers);
        self::assertSame($before, $this->started());
    }

    protected function awaitRounds(int $rounds, Process ...$workers): void
    {
        $before = array_map(fn($worker) => $this->marks('round', $worker), $workers);
        foreach ($workers as $at => $worker) {
            $hasGoneRound = fn() => $this->marks('round', $worker) >= ($before[$at] + $rounds);
            $this->await('the worker goes round', fn() => !$worker->isRunning() || $hasGoneRound());
            self::assertTrue($worker->isRunning(), $this->state());
        }
    }

    protected function awaitFinished(int $jobs): void
    {
        $this->await("{$jobs} jobs finish", fn() => count($this->finished()) >= $jobs);
        self::assertCount($jobs, $this->finished());
    }

    /** For a signal, 128 and its number. */
    protected function exitOf(Process $process): int
    {
        $this->await('the process ends', fn() => !$process->isRunning());

        return $process->getExitCode();
    }

    protected function await(string $what, Closure $condition): void
    {
        for ($deadline = time() + self::PATIENCE_SECONDS; !$condition(); usleep(10_000)) {
            // This also empties their pipes.
            array_map(fn($process) => $process->isRunning(), $this->processes);
            if (time() > $deadline) {
                self::fail("Gave up waiting until {$what}.\n{$this->state()}");
            }
        }
    }

    /** @return list<string> the short names of the classes */
    protected function started(): array
    {
        return array_map(class_basename(...), array_column($this->app->journal->read('started'), 'class'));
    }

    protected function finished(): array
    {
        return array_map(class_basename(...), array_column($this->app->journal->read('finished'), 'class'));
    }

    /** How many jobs of the default queue are neither reserved nor have had an attempt. */
    protected function untouched(): int
    {
        return count(array_keys(
            $this->redis === null
                ? $this->select("select attempts from jobs where queue = 'default' and reserved_at is null")
                : array_map(fn($body) => json_decode($body)->attempts, $this->redis->lRange('queues:default', 0, -1)),
            0,
            strict: true,
        ));
    }

    protected function select(string $query): array
    {
        return (new PDO("sqlite:{$this->path('queue.sqlite')}"))->query($query)->fetchAll(PDO::FETCH_COLUMN);
    }

    /** @return list<array> the context of each of the extension's lines in the app's log */
    protected function events(): array
    {
        preg_match_all('/ (\{"[^\n]*\}) *$/m', $this->app->log(), $contexts);
        $contexts = array_map(fn($json) => json_decode($json, associative: true), $contexts[1]);

        return array_values(array_filter($contexts, fn($context) => isset($context['event'])));
    }

    /** How often the process has done something that app/include.php notes. */
    protected function marks(string $name, Process $process): int
    {
        $file = $this->path("{$name}-{$process->getPid()}");

        return is_file($file) ? strlen(file_get_contents($file)) : 0;
    }

    protected function path(string $name): string
    {
        return "{$this->app->folder->path}/{$name}";
    }

    /** The same process, run by another command, which is given its command line. */
    protected function under(string $shell, Process $process): Process
    {
        return Process::fromShellCommandline(sprintf($shell, $process->getCommandLine()), env: $process->getEnv());
    }

    protected function state(): string
    {
        $output = array_map(fn($process) => $process->getOutput() . $process->getErrorOutput(), $this->processes);

        return implode("\n", [json_encode($this->started()), $this->app->log(), ...$output]);
    }
}
