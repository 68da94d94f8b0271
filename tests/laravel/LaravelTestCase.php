<?php

declare(strict_types=1);

namespace Tests\Laravel;

use Cbox\LaravelQueueAutoscale\Scaling\Calculators\CapacityCalculator;
use Cbox\LaravelQueueAutoscale\Scaling\DTOs\CapacityCalculationResult;
use Cbox\LaravelQueueAutoscale\Scaling\DTOs\ResourceEstimate;
use Illuminate\Contracts\Console\Kernel;
use Illuminate\Foundation\Bootstrap\HandleExceptions;
use Illuminate\Foundation\Testing\TestCase;
use Tests\Support\Container;

/** Boots the example app in a container with 2000 MB, 700 of them used: 85% leaves room for ten 100 MB workers. */
abstract class LaravelTestCase extends TestCase
{
    protected Container $host;

    public function createApplication()
    {
        $app = require __DIR__ . '/../../examples/laravel/bootstrap/app.php';
        // PHPUnit keeps its error handlers, which Laravel 10 would replace and never put back.
        $app->instance(HandleExceptions::class, new class {
            public function bootstrap(): void {}
        });
        // Processes that other tests start must make their own storage.
        $this->beforeApplicationDestroyed(static function (): void {
            putenv('EXAMPLE_STORAGE');
            unset($_ENV['EXAMPLE_STORAGE']);
        });
        $app->make(Kernel::class)->bootstrap();

        return $app;
    }

    protected function setUp(): void
    {
        parent::setUp();
        config(['logging.channels.single.path' => 'php://memory']);
        $this->host = new Container(limitMb: 2000, usedMb: 700, cores: 32);
        ini_set('queue_autoscale.root', $this->host->root);
        ini_set('queue_autoscale.record_dir', $this->host->root);
    }

    protected function tearDown(): void
    {
        ini_set('queue_autoscale.root', '/');
        parent::tearDown();
    }

    protected function estimate(): ResourceEstimate
    {
        return ResourceEstimate::fromConfig(0.1, 100.0);
    }

    /** What a manager gets in a new cycle. */
    protected function nextCycle(int $workers, ?CapacityCalculator $calculator = null): CapacityCalculationResult
    {
        $calculator ??= $this->app->make(CapacityCalculator::class);
        $calculator->invalidateCache();

        return $calculator->calculateMaxWorkers($workers, $this->estimate());
    }
}
