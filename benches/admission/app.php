<?php

declare(strict_types=1);

// The example app's EXAMPLE_INCLUDE: a job that does nothing, and a queue in memory that always has one.

namespace Bench;

use Illuminate\Contracts\Queue\ShouldQueue;
use Illuminate\Foundation\Application;
use Illuminate\Queue\Connectors\ConnectorInterface;
use Illuminate\Queue\Jobs\SyncJob;
use Illuminate\Queue\SyncQueue;

final class Nothing implements ShouldQueue
{
    public function handle(): void {}
}

/** Prints a line of JSON after each BENCH_EVERY jobs. */
final class EndlessQueue extends SyncQueue implements ConnectorInterface
{
    private string $payload;

    private int $jobs = 0;

    private int $every;

    public function connect(array $config): self
    {
        $this->every = (int) getenv('BENCH_EVERY');

        return $this;
    }

    public function pop($queue = null): SyncJob
    {
        $this->payload ??= $this->createPayload(new Nothing(), 'default');
        if ((++$this->jobs % $this->every) === 0) {
            preg_match('/^VmRSS:\s*(\d+)/m', file_get_contents('/proc/self/status'), $rss);
            $descriptors = count(scandir('/proc/self/fd')) - 2;
            echo json_encode(['ns' => hrtime(true), 'rss_kb' => (int) $rss[1], 'descriptors' => $descriptors]), "\n";
        }

        return new SyncJob($this->container, $this->payload, 'endless', 'default');
    }
}

/** @var Application $app */
$app->booted(static fn() => $app->make('queue')->addConnector('endless', static fn() => new EndlessQueue()));

return ['queue.connections.endless' => ['driver' => 'endless', 'queue' => 'default']];
