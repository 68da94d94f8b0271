<?php

declare(strict_types=1);

namespace Tests\Package\App;

use Cbox\LaravelQueueAutoscale\Events\ClusterSummaryPublished;
use Cbox\LaravelQueueAutoscale\Events\ScalingDecisionMade;
use Cbox\LaravelQueueAutoscale\Policies\NoScaleDownPolicy;
use Cbox\LaravelQueueAutoscale\Scaling\Calculators\CapacityCalculator;
use Cbox\LaravelQueueAutoscale\Scaling\DTOs\ResourceEstimate;
use Illuminate\Support\Facades\Artisan;
use Illuminate\Support\Facades\Event;
use Illuminate\Support\Facades\Queue;
use Illuminate\Support\ServiceProvider;

use function QueueAutoscale\status;

/** Writes what the manager and the jobs do to files of JSON lines, which the tests read. */
final class Recorder extends ServiceProvider
{
    public static function record(string $topic, array $entry): void
    {
        file_put_contents(base_path("{$topic}.jsonl"), json_encode($entry) . "\n", FILE_APPEND);
    }

    public function boot(): void
    {
        Artisan::command('push {jobs} {childMb} {seconds}', function (int $jobs, int $childMb, int $seconds): void {
            Queue::bulk(array_fill(0, $jobs, new ConvertVideo($childMb, $seconds)));
        });

        Event::listen(static fn(ScalingDecisionMade $event) => self::record('decisions', [
            ...get_object_vars($event->decision),
            'status' => status(),
        ]));
        Event::listen(static fn(ClusterSummaryPublished $event) => self::record('summaries', $event->summary));

        $this->app->afterResolving(NoScaleDownPolicy::class, function (NoScaleDownPolicy $policy): void {
            $calculator = collect((array) $policy)->whereInstanceOf(CapacityCalculator::class)->sole();
            self::record('policies', [
                'shares_the_managers_calculator' => $calculator === $this->app->make(CapacityCalculator::class),
                // A clone, so that the manager's first reading stays its first.
                'details' => (clone $calculator)->calculateMaxWorkers(0, ResourceEstimate::globalDefault())->details,
            ]);
        });
    }
}
