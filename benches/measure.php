<?php

declare(strict_types=1);

// php measure.php APP [QUEUES WORKERS]
//
// One side of compare.php. Prints the microseconds that single calls take, or a manager's cycle.

use Cbox\LaravelQueueAutoscale\Scaling\Calculators\CapacityCalculator;
use Cbox\LaravelQueueAutoscale\Scaling\DTOs\SettlingWorker;
use Cbox\LaravelQueueAutoscale\Scaling\ResourceEstimateResolver;
use Cbox\LaravelQueueAutoscale\Workers\WorkerMemoryPeakReader;
use Illuminate\Contracts\Console\Kernel;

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
function calls(CapacityCalculator $calculator, ResourceEstimateResolver $resolver): array
{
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

/** @return array<string, float> */
function cycles(CapacityCalculator $calculator, ResourceEstimateResolver $resolver, int $queues, int $count): array
{
    // Each stand-in waits until this socket is shut down.
    [$held, $input] = stream_socket_pair(STREAM_PF_UNIX, STREAM_SOCK_STREAM, 0);
    $workers = [];
    $processes = [];
    for ($n = 0; $n < $count; $n++) {
        $queue = 'queue-' . ($n % $queues);
        $process = proc_open(['sh', '-c', 'read line', 'queue:work', 'redis', "--queue={$queue}"], [$input], $pipes);
        $workers[proc_get_status($process)['pid']] = "redis:{$queue}";
        $processes[] = $process;
    }

    $reader = new WorkerMemoryPeakReader();
    $cycle = static function () use ($calculator, $resolver, $reader, $workers, $queues): void {
        $calculator->invalidateCache();
        $peaks = [];
        foreach ($workers as $pid => $workload) {
            $peaks[$workload][] = $reader->peakMb($pid);
        }
        $resolver->observeWorkerPeakMemory($peaks);
        for ($n = 0; $n < $queues; $n++) {
            $calculator->calculateMaxWorkers(count($workers), $resolver->resolve('redis', "queue-{$n}"));
        }
    };

    $calculator->countHostWorkersWith(static fn(): int => $count);
    $settling = static fn(int $pid): SettlingWorker => new SettlingWorker($pid, $reader->residentMb($pid));
    $times = [];
    foreach (['settled' => [], 'settling' => array_keys($workers)] as $state => $pids) {
        $calculator->trackSettlingWorkersWith(static fn(): array => array_map($settling, $pids));
        $times["cycle: {$queues} x {$count}, {$state}"] = microseconds($cycle);
    }
    stream_socket_shutdown($held, STREAM_SHUT_RDWR);
    array_map(proc_close(...), $processes);

    return $times;
}

require "{$argv[1]}/vendor/autoload.php";
(require "{$argv[1]}/bootstrap/app.php")->make(Kernel::class)->bootstrap();

$classes = [new CapacityCalculator(), new ResourceEstimateResolver()];
$status = QueueAutoscale\status();
if ($status['active'] !== (bool) ini_get('queue_autoscale.enabled') || $status['package_version'] === null) {
    fwrite(STDERR, "Nothing to compare: {$status['reason']}\n");
    exit(1);
}
echo
    json_encode(
        isset($argv[3]) ? cycles(...$classes, queues: (int) $argv[2], count: (int) $argv[3]) : calls(...$classes),
    )
;
