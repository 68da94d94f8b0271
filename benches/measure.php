<?php

declare(strict_types=1);

// php measure.php EXTENSION APP laravel|plain [silent|reporting QUEUES WORKERS]
//
// One side of compare.php. Prints the microseconds that single calls take, or a manager's cycle.

use Cbox\LaravelQueueAutoscale\Scaling\Calculators\CapacityCalculator;
use Cbox\LaravelQueueAutoscale\Scaling\ResourceEstimateResolver;
use Example\Manager;
use Example\Pool;
use Example\Worker;
use Illuminate\Contracts\Console\Kernel;

/** Takes a seat in the record, finds its queue empty, and waits. */
const REPORTING_WORKER = <<<'PHP'
    use QueueAutoscale\Native\Admission;

    $refusal = Admission::start([], $argv[1], 'redis', $argv[2], true);
    Admission::ask("redis:{$argv[2]}", false);
    Admission::foundEmpty();
    echo $refusal ?? 'seated', "\n";
    fgets(STDIN);
    PHP;

/** The package's defaults. */
const PLAIN_LIMITS = [
    'max_cpu_percent' => 85,
    'max_memory_percent' => 85,
    'worker_memory_mb_estimate' => 128,
    'worker_cpu_core_estimate' => 0.2,
    'reserve_cpu_cores' => 0.2,
];

/** The fastest of at least three rounds of 5 ms or more, for noise only ever adds. */
function microseconds(Closure $work): float
{
    $work();
    $rounds = [];
    for ($began = hrtime(true); count($rounds) < 3 || (hrtime(true) - $began) < 2e8;) {
        $calls = count($rounds) === 0 ? 1 : (int) ceil(5000 / min($rounds));
        $start = hrtime(true);
        for ($call = 0; $call < $calls; $call++) {
            $work();
        }
        $rounds[] = ((hrtime(true) - $start) / 1e3) / $calls;
    }

    return min($rounds);
}

/** @return array<string, float> */
function calls(): array
{
    [$calculator, $resolver] = [new CapacityCalculator(), new ResourceEstimateResolver()];
    $estimate = $resolver->resolve('redis', 'mail');

    return [
        'refresh' => microseconds(static function () use ($calculator, $estimate): void {
            $calculator->invalidateCache();
            $calculator->calculateMaxWorkers(4, $estimate);
        }),
        'cached calculation' => microseconds(static fn() => $calculator->calculateMaxWorkers(4, $estimate)),
        '`resolve()`' => microseconds(static fn() => $resolver->resolve('redis', 'mail')),
        '`hostEstimate()`' => microseconds($resolver->hostEstimate(...)),
    ];
}

/**
 * @param resource $input
 * @return resource
 */
function silent_worker(string $queue, mixed $input): mixed
{
    return proc_open(['sh', '-c', 'read line', 'queue:work', 'redis', "--queue={$queue}"], [$input], $pipes);
}

/**
 * It has the extension switched on, whichever side is being timed.
 *
 * @param resource $input
 * @return resource
 */
function reporting_worker(string $extension, string $base, string $queue, mixed $input): mixed
{
    $options = [
        '-n',
        "-dextension={$extension}",
        '-dqueue_autoscale.record_dir=' . ini_get('queue_autoscale.record_dir'),
    ];
    $command = [PHP_BINARY, ...$options, '-r', REPORTING_WORKER, $base, $queue];
    $process = proc_open($command, [$input, ['pipe', 'w']], $pipes, env_vars: Manager::WORKER_ENVIRONMENT);
    $answer = fgets($pipes[1]);

    return $answer === "seated\n" ? $process : throw new RuntimeException("A worker has no seat: {$answer}");
}

/** @param list<Worker> $workers */
function fixed_pool(array $workers): Pool
{
    return new class($workers) implements Pool {
        /** @param list<Worker> $workers */
        public function __construct(
            private readonly array $workers,
        ) {}

        public function count(?string $queue = null): int
        {
            return count(
                $queue === null ? $this->workers : array_keys(array_column($this->workers, 'queue'), $queue, true),
            );
        }

        public function workers(): array
        {
            return $this->workers;
        }

        public function resize(string $queue, int $target): void
        {
            throw new LogicException('This pool has a fixed size.');
        }
    };
}

/**
 * @param Closure(string, resource): resource $spawn
 * @return array<string, float>
 */
function cycles(string $kind, Closure $spawn, int $queues, int $count): array
{
    // Each worker waits until this socket is shut down.
    [$held, $input] = stream_socket_pair(STREAM_PF_UNIX, STREAM_SOCK_STREAM, 0);
    $names = array_map(static fn(int $n): string => "queue-{$n}", range(0, $queues - 1));
    $processes = [];
    $times = [];
    try {
        for ($n = 0; $n < $count; $n++) {
            $processes[] = $spawn($names[$n % $queues], $input);
        }
        foreach (['settled' => 0.0, 'settling' => microtime(true)] as $state => $startedAt) {
            $workers = [];
            foreach ($processes as $n => $process) {
                $workers[] = new Worker(proc_get_status($process)['pid'], $names[$n % $queues], $startedAt);
            }
            $manager = new Manager(fixed_pool($workers), 'redis');
            $times["cycle: {$queues} x {$count}, {$kind}, {$state}"] = microseconds(static function () use (
                $manager,
                $names,
            ): void {
                $manager->beginCycle();
                foreach ($names as $queue) {
                    $manager->ceiling($queue);
                }
            });
        }
    } finally {
        stream_socket_shutdown($held, STREAM_SHUT_RDWR);
        array_map(proc_close(...), $processes);
    }

    return $times;
}

[, $extension, $base, $framework] = $argv;
$kind = $argv[4] ?? null;

$records = sys_get_temp_dir() . '/queue-autoscale-bench-' . bin2hex(random_bytes(8));
mkdir($records, 0o700);
ini_set('queue_autoscale.record_dir', $records);
register_shutdown_function(static fn() => exec('rm -r ' . escapeshellarg($records)));

if ($framework === 'plain') {
    // Declared before the app's autoloader runs, so that Laravel leaves out its own. No container is made.
    function config(string $key, mixed $default = null): mixed
    {
        $value = ['queue-autoscale' => ['limits' => PLAIN_LIMITS, 'queues' => []]];
        foreach (explode('.', $key) as $part) {
            $value = $value[$part] ?? null;
        }

        return $value ?? $default;
    }
}
require "{$base}/vendor/autoload.php";
require __DIR__ . '/../examples/manager/autoload.php';
if ($framework === 'laravel') {
    (require "{$base}/bootstrap/app.php")->make(Kernel::class)->bootstrap();
}

$status = QueueAutoscale\status();
if ($status['active'] !== (bool) ini_get('queue_autoscale.enabled') || $status['package_version'] === null) {
    fwrite(STDERR, "Nothing to compare: {$status['reason']}\n");
    exit(1);
}

$spawn = $kind === 'reporting'
    ? static fn(string $queue, mixed $input): mixed => reporting_worker($extension, $base, $queue, $input)
    : silent_worker(...);
echo json_encode($kind === null ? calls() : cycles($kind, $spawn, (int) $argv[5], (int) $argv[6]));
