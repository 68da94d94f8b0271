<?php

declare(strict_types=1);

namespace Tests\Package;

use Illuminate\Support\Collection;
use Tests\Support\ExampleApp;
use Tests\Support\SupervisorTestCase;

abstract class PackageTestCase extends SupervisorTestCase
{
    protected const MANAGER = ['queue:autoscale', '-vv', '--interval=2'];

    protected function package(): string
    {
        return 'cboxdk/laravel-queue-autoscale';
    }

    protected function settings(): string
    {
        return __DIR__ . '/app.php';
    }

    /** What app.php has written on a topic. */
    protected function recorded(string $topic, ?ExampleApp $app = null): Collection
    {
        $file = ($app ?? $this->app)->folder->path . "/{$topic}.jsonl";
        // What follows the last line break is empty, or is still being written.
        $lines = explode("\n", is_file($file) ? file_get_contents($file) : '', -1);

        return collect($lines)->map(static fn($line) => json_decode($line, associative: true));
    }
}
