<?php

declare(strict_types=1);

// For EXAMPLE_INCLUDE: a leaking job, and a manager with the package's name that runs one cycle.

use Cbox\LaravelQueueAutoscale\Scaling\Calculators\CapacityCalculator;
use Cbox\LaravelQueueAutoscale\Scaling\ResourceEstimateResolver;
use Illuminate\Support\Facades\Artisan;

require_once __DIR__ . '/Leak.php';

$app->booted(static function (): void {
    // Like 3.11, it gives the calculator no counter.
    Artisan::command('queue:autoscale {--measured-mb=} {--shell} {--stay}', function (): void {
        $resolver = new ResourceEstimateResolver();
        if ($this->option('measured-mb')) {
            $resolver->setMeasuredMemory('database', 'default', (float) $this->option('measured-mb'), 10);
        }
        $work = escapeshellarg(PHP_BINARY) . ' ' . escapeshellarg(base_path('artisan')) . ' queue:work database';
        $worker = $this->option('shell') ? popen("{$work} --max-time=4 --sleep=1; true", 'r') : null;
        while ($worker && !array_filter(QueueAutoscale\explain()['workers'], static fn($row) => $row['idle'] > 0)) {
            usleep(50_000);
        }
        $result = (new CapacityCalculator())->calculateMaxWorkers((int) (bool) $worker, $resolver->resolve('database', 'default'));
        $this->line("ceiling {$result->finalMaxWorkers} at {$result->details['memory_details']['worker_memory_mb']} MB");
        sleep($this->option('stay') ? 300 : 0);
    });
    Artisan::command('example:call', fn() => Artisan::call('queue:autoscale', outputBuffer: $this->output));
    if (getenv('OWN_COMMAND')) {
        Artisan::command('queue:capacity', fn() => $this->line("The app's own"));
    }
});

return getenv('CLUSTER') ? ['queue-autoscale.cluster.enabled' => true] : [];
