<?php

declare(strict_types=1);

// The example app's EXAMPLE_INCLUDE: it adds the package, and writes what the manager does to files of JSON lines.

use Cbox\LaravelQueueAutoscale\Events\ClusterSummaryPublished;
use Cbox\LaravelQueueAutoscale\Events\ScalingDecisionMade;
use Cbox\LaravelQueueAutoscale\LaravelQueueAutoscaleServiceProvider;
use Cbox\LaravelQueueAutoscale\Policies\NoScaleDownPolicy;
use Cbox\LaravelQueueAutoscale\Scaling\Calculators\CapacityCalculator;
use Cbox\LaravelQueueAutoscale\Scaling\DTOs\ResourceEstimate;
use Cbox\LaravelQueueMetrics\LaravelQueueMetricsServiceProvider;
use Illuminate\Support\Facades\Artisan;
use Illuminate\Support\Facades\Queue;
use Illuminate\Support\ServiceProvider;

use function QueueAutoscale\status;

$record = static function (string $topic, array $entry): void {
    file_put_contents(storage_path("{$topic}.jsonl"), json_encode($entry) . "\n", FILE_APPEND);
};
$app->make('events')->listen(static fn(ScalingDecisionMade $event) => $record('decisions', [
    ...get_object_vars($event->decision),
    'status' => status(),
]));
$app->make('events')->listen(static fn(ClusterSummaryPublished $event) => $record('summaries', $event->summary));

$app->afterResolving(NoScaleDownPolicy::class, static function (NoScaleDownPolicy $policy) use ($app, $record): void {
    $calculator = collect((array) $policy)->whereInstanceOf(CapacityCalculator::class)->sole();
    $record('policies', [
        'shares_the_managers_calculator' => $calculator === $app->make(CapacityCalculator::class),
        // A clone, so that the manager's first reading stays its first.
        'details' => (clone $calculator)->calculateMaxWorkers(0, ResourceEstimate::globalDefault())->details,
    ]);
});

$app->booted(static function (): void {
    Artisan::command('serve:queues', fn() => Artisan::call('queue:autoscale', ['--interval' => 2]));
    Artisan::command('queue:left', fn() => $this->line((string) Queue::size()));
});

$queue = static fn(int $min, int $max): array => [
    'connection' => 'redis',
    // Any backlog is late at once, so the strategy wants more workers than it may have.
    'sla' => ['target_seconds' => 3],
    'workers' => ['min' => $min, 'max' => $max],
];

return [
    'app.providers' => ServiceProvider::defaultProviders()
        ->merge([LaravelQueueMetricsServiceProvider::class, LaravelQueueAutoscaleServiceProvider::class])
        ->toArray(),
    'cache' => ['default' => 'redis', 'stores' => ['redis' => ['driver' => 'redis', 'connection' => 'default']]],
    'queue-autoscale' => [
        'queues' => [
            'default' => $queue((int) env('TEST_MIN_WORKERS', 0), (int) env('TEST_MAX_WORKERS', 30)),
            ...(env('TEST_URGENT_QUEUE') ? ['urgent' => $queue(0, 2)] : []),
        ],
        'policies' => env('TEST_NO_SCALE_DOWN') ? [NoScaleDownPolicy::class] : [],
        'scaling' => ['fallback_job_time_seconds' => 2.0, 'breach_threshold' => 0.5, 'cooldown_seconds' => 1],
        // Unless a test asks for the defaults, CPU hardly counts, so that it sees memory decide.
        'limits' => env('TEST_DEFAULT_LIMITS')
            ? []
            : ['max_cpu_percent' => 100, 'worker_cpu_core_estimate' => 0.01, 'reserve_cpu_cores' => 0],
    ],
];
