<?php

declare(strict_types=1);

namespace App;

use Cbox\LaravelQueueAutoscale\Scaling\Calculators\CapacityCalculator;
use Cbox\LaravelQueueAutoscale\Scaling\ResourceEstimateResolver;
use Illuminate\Database\Events\TransactionBeginning;
use Illuminate\Support\Facades\Event;
use Illuminate\Support\ServiceProvider;

final class AppServiceProvider extends ServiceProvider
{
    public function register(): void
    {
        // The same two bindings as the package's provider.
        $this->app->singleton(CapacityCalculator::class);
        $this->app->singleton(ResourceEstimateResolver::class);
    }

    public function boot(): void
    {
        // SQLite waits for the write lock only when a transaction opens with a write, and the queue's open with a read.
        Event::listen(static function (TransactionBeginning $event): void {
            $event->connection->statement('delete from jobs where 0');
        });
    }
}
