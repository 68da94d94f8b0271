<?php

/**
 * Runs a manager's cycle over and over while workers start and die, on queue names that never repeat.
 * Fails unless memory and descriptors are flat from the second report on, by which the bounded tables have filled.
 *
 *     php -d extension=target/release/libqueue_autoscale.so benches/soak.php [CYCLES]
 */

declare(strict_types=1);

use Cbox\LaravelQueueAutoscale\Scaling\Calculators\CapacityCalculator;
use Cbox\LaravelQueueAutoscale\Scaling\DTOs\SettlingWorker;
use Cbox\LaravelQueueAutoscale\Scaling\ResourceEstimateResolver;
use Cbox\LaravelQueueAutoscale\Workers\WorkerMemoryPeakReader;

const REPORT_CYCLES = 25_000;

const POOL_SIZE = 8;

const CYCLES_PER_WORKER = 20;

// A worker is a shell that waits for its input to close, by itself or through a child.
const SCRIPTS = ['read line', 'cat; exit'];

// In a run of a million, RSS shows a leak of two bytes a cycle.
const ALLOWED_GROWTH = ['rss_kb' => 768, 'heap_kb' => 16, 'descriptors' => 0];

$manager = new class {
    private readonly CapacityCalculator $calculator;

    private readonly ResourceEstimateResolver $resolver;

    private readonly WorkerMemoryPeakReader $reader;

    /** @var list<array{pid: int, queue: string, process: resource, input: resource}> */
    private array $workers = [];

    public function __construct()
    {
        $this->resolver = new ResourceEstimateResolver();
        $this->reader = new WorkerMemoryPeakReader();
        $this->calculator = new CapacityCalculator();
        $this->calculator->countHostWorkersWith(fn(): int => count($this->workers));
        $this->calculator->trackSettlingWorkersWith(fn(): array => array_map(
            fn(int $pid): SettlingWorker => new SettlingWorker($pid, $this->reader->residentMb($pid)),
            array_column($this->workers, 'pid'),
        ));
    }

    public function cycle(int $cycle): void
    {
        $queue = "queue-{$cycle}";
        $this->calculator->invalidateCache();
        $peaks = [];
        foreach ($this->workers as $worker) {
            $peaks["redis:{$worker['queue']}"] = array_filter([$this->reader->peakMb($worker['pid'])]);
        }
        $this->resolver->observeWorkerPeakMemory($peaks);
        $this->resolver->setMeasured('redis', $queue, 0.1, 64.0, 10, 10);

        $this->calculator->calculateMaxWorkers(count($this->workers), $this->resolver->resolve('redis', $queue));
        $this->replaceOldest($cycle, $queue);
        $newest = $this->resolver->resolve('redis', end($this->workers)['queue']);
        $this->calculator->calculateMaxWorkers(count($this->workers), $newest);
        $this->calculator->calculateMaxWorkers(count($this->workers), $this->resolver->hostEstimate());
    }

    /** A worker that is stopped or killed stays a zombie for some cycles before it is collected. */
    private function replaceOldest(int $cycle, string $queue): void
    {
        $turn = intdiv($cycle, CYCLES_PER_WORKER);
        $phase = $cycle % CYCLES_PER_WORKER;
        if ($phase === 0) {
            $this->start($queue, SCRIPTS[$turn % count(SCRIPTS)]);
        }
        if (count($this->workers) <= POOL_SIZE) {
            return;
        }
        $oldest = $this->workers[0];
        if ($phase === 1) {
            ($turn % 4) === 0 ? proc_terminate($oldest['process'], 9) : fclose($oldest['input']);
        }
        if ($phase === (CYCLES_PER_WORKER - 1)) {
            proc_close(array_shift($this->workers)['process']);
        }
    }

    private function start(string $queue, string $script): void
    {
        $pipes = [];
        $process = proc_open(['sh', '-c', $script, 'queue:work', 'redis', "--queue={$queue}"], [['pipe', 'r']], $pipes);
        $pid = proc_get_status($process)['pid'];
        $this->workers[] = ['pid' => $pid, 'queue' => $queue, 'process' => $process, 'input' => $pipes[0]];
    }
};

/** @return array<string, int> */
function usage(): array
{
    $rss = [];
    preg_match('/^VmRSS:\s*(\d+)/m', file_get_contents('/proc/self/status'), $rss);

    return [
        'rss_kb' => (int) $rss[1],
        'heap_kb' => intdiv(memory_get_usage(), 1024),
        'descriptors' => count(scandir('/proc/self/fd')) - 2,
    ];
}

$cycles = (int) ($argv[1] ?? 1_000_000);
if ($cycles < (4 * REPORT_CYCLES)) {
    fprintf(STDERR, "Give at least %d cycles.\n", 4 * REPORT_CYCLES);
    exit(2);
}

$warm = null;
$growth = array_fill_keys(array_keys(ALLOWED_GROWTH), 0);
vprintf("%10s %10s %10s %12s\n", ['cycles', ...array_keys($growth)]);
for ($done = 1; $done <= $cycles; $done++) {
    $manager->cycle($done - 1);
    if (($done % REPORT_CYCLES) !== 0) {
        continue;
    }
    if (QueueAutoscale\explain()['workers'] === []) {
        fwrite(STDERR, "The extension does not see the workers.\n");
        exit(1);
    }
    $usage = usage();
    vprintf("%10d %10d %10d %12d\n", [$done, ...array_values($usage)]);
    $warm ??= $done >= (2 * REPORT_CYCLES) ? $usage : null;
    foreach ($warm ?? [] as $figure => $before) {
        $growth[$figure] = max($growth[$figure], $usage[$figure] - $before);
    }
}

$flat = true;
foreach (ALLOWED_GROWTH as $figure => $allowed) {
    printf("%s grew by %d after the warm-up; %d is allowed\n", $figure, $growth[$figure], $allowed);
    $flat = $flat && $growth[$figure] <= $allowed;
}
echo $flat ? "Flat.\n" : "Not flat.\n";
exit($flat ? 0 : 1);
