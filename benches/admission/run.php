<?php

declare(strict_types=1);

// LARAVEL_AUTOLOAD=$(scripts/laravel) php benches/admission/run.php EXTENSION [cost|redis|soak]...
//
// Real queue:work processes of the example app, with queue_autoscale.admission at 0 and at 1 in turn.

use Symfony\Component\Process\Process;
use Tests\Support\Container;
use Tests\Support\Folder;
use Tests\Support\RedisServer;

require getenv('LARAVEL_AUTOLOAD');
foreach (['Folder', 'Container', 'RedisServer'] as $class) {
    require __DIR__ . "/../../tests/support/{$class}.php";
}

const TURNS = 7;

const REDIS_JOBS = 4000;

const SOAK_JOBS = 1_000_000;

$bench = new class($argv[1]) {
    /** @var array<string, string|int> */
    public array $env = ['EXAMPLE_INCLUDE' => __DIR__ . '/app.php'];

    public readonly Folder $folder;

    public function __construct(
        private readonly string $extension,
    ) {
        $this->folder = new Folder();
        $this->env['EXAMPLE_STORAGE'] = $this->folder->path;
    }

    /** @param list<string> $arguments */
    public function artisan(int $admission, array $arguments, string $root = '/'): Process
    {
        $process = new Process([
            PHP_BINARY,
            "-dextension={$this->extension}",
            "-dqueue_autoscale.admission={$admission}",
            "-dqueue_autoscale.record_dir={$this->folder->path}",
            "-dqueue_autoscale.root={$root}",
            __DIR__ . '/../../examples/laravel/artisan',
            ...$arguments,
        ], env: $this->env, timeout: null);

        return $arguments[1] === 'endless' ? $process : $process->disableOutput();
    }

    /**
     * @param list<string> $arguments
     * @return list<Process> once each has had the time to boot
     */
    public function workers(int $count, int $admission, array $arguments, string $root = '/'): array
    {
        $workers = [];
        while (count($workers) < $count) {
            ($workers[] = $this->artisan($admission, ['queue:work', ...$arguments], $root))->start();
            usleep(80_000);
        }
        sleep(2);

        return $workers;
    }

    /** @return list<array{ns: int, rss_kb: int, descriptors: int}> */
    public function endless(int $admission, int $jobs, int $every): array
    {
        $this->env['BENCH_EVERY'] = $every;
        $output = $this->artisan($admission, ['queue:work', 'endless', '--quiet', "--max-jobs={$jobs}"])->mustRun()->getOutput();

        return array_map(static fn(string $line): array => json_decode($line, true), explode("\n", trim($output)));
    }
};

/**
 * The median of each side, which take turns so that a change in the machine's load falls on both.
 *
 * @param Closure(int): float $measure
 * @return array{float, float}
 */
function side_by_side(int $turns, Closure $measure): array
{
    $figures = [];
    for ($turn = 0; $turn < (2 * $turns); $turn++) {
        $figures[$turn % 2][] = $measure($turn % 2);
    }

    return array_map(static fn(array $side): float => collect($side)->median(), $figures);
}

$parts = array_slice($argv, 2) ?: ['cost', 'redis', 'soak'];

foreach (in_array('cost', $parts, true) ? [1, 128] : [] as $count) {
    $idle = $bench->workers($count - 1, 1, ['database']);
    [$without, $with] = side_by_side(TURNS, static function (int $admission) use ($bench): float {
        $times = collect($bench->endless($admission, 10_000, 500))->pluck('ns');

        return $times->sliding()->map(static fn($pair): float => (($pair->last() - $pair->first()) / 500) / 1e3)->median();
    });
    printf("%3d workers: %.1f µs a job without admission, %.1f with: %.1f more\n", $count, $without, $with, $with - $without);
    array_walk($idle, static fn(Process $worker) => $worker->stop());
}

if (in_array('redis', $parts, true)) {
    $server = new RedisServer($bench->folder->path);
    $bench->env['EXAMPLE_REDIS_PORT'] = $server->port;
    $redis = new Redis();
    $redis->connect('127.0.0.1', $server->port);
    $bench->artisan(0, ['example:push', 'Bench\Nothing'])->mustRun();
    $payload = json_decode($redis->lPop('queues:default'), true);
    // So full that every pop must look at the queue first.
    $full = new Container(limitMb: 8192, usedMb: 7700, cores: 2);

    foreach ([[1, '/'], [8, '/'], [128, '/'], [8, $full->root]] as [$count, $root]) {
        [$without, $with] = side_by_side($count > 8 ? 1 : 3, static function (int $admission) use ($bench, $redis, $payload, $count, $root): float {
            $workers = $bench->workers($count, $admission, ['redis', '--sleep=0.1'], $root);
            $rates = [];
            while (count($rates) < 3) {
                $redis->rPush('ready', ...array_map(static fn(int $id) => json_encode(['id' => "{$id}"] + $payload), range(1, REDIS_JOBS)));
                $redis->rename('ready', 'queues:default');
                // The clock starts once every worker has woken.
                usleep(150_000);
                [$began, $jobs] = [microtime(true), $redis->lLen('queues:default')];
                while ($redis->lLen('queues:default') > 0) {
                    usleep(5000);
                }
                $rates[] = $jobs / (microtime(true) - $began);
            }
            array_walk($workers, static fn(Process $worker) => $worker->stop());

            return collect($rates)->median();
        });
        printf("%3d workers on Redis%s: %.0f jobs a second without admission, %.0f with: %.0f%%\n", $count, $root === '/' ? '' : ', memory short', $without, $with, (100 * $with) / $without);
    }
    $server->stop();
}

if (in_array('soak', $parts, true)) {
    $samples = collect($bench->endless(1, SOAK_JOBS, 10_000));
    foreach (['rss_kb', 'descriptors'] as $figure) {
        printf("%s over %d jobs: %d to %d\n", $figure, SOAK_JOBS, $samples->min($figure), $samples->max($figure));
    }
}
