<?php

declare(strict_types=1);

namespace Tests\Laravel;

use Cbox\LaravelQueueAutoscale\Scaling\Calculators\CapacityCalculator;
use Illuminate\Log\Events\MessageLogged;
use Illuminate\Support\Facades\Event;

use function QueueAutoscale\explain;

final class FindingsTest extends LaravelTestCase
{
    private array $logged = [];

    protected function setUp(): void
    {
        parent::setUp();
        config([
            'logging.channels.stack' => ['driver' => 'single', 'path' => 'php://memory'],
            'queue-autoscale.queues.video' => ['workers' => ['min' => 8], 'resources' => ['memory_mb' => 512]],
        ]);
        $this->host->set('memory.oom.group', 1);
        Event::listen(fn(MessageLogged $line) => $this->logged[] = "{$line->level}: {$line->message}");
    }

    public function test_a_manager_logs_each_finding_once_and_explain_goes_on_showing_it(): void
    {
        $this->app->make(CapacityCalculator::class)->countHostWorkersWith(static fn() => 0);
        config(['queue-autoscale.limits.max_cpu_percent' => 850]);

        foreach (range(1, 20) as $cycle) {
            $this->host->set('memory.current', (700 + $cycle) << 20);
            $this->nextCycle(0);
            $findings = array_column(explain()['findings'], 'message', 'code');
        }

        $this->assertEqualsCanonicalizing(
            ['setting_ignored', 'oom_group', 'minimum_does_not_fit'],
            array_keys($findings),
        );
        $this->assertEqualsCanonicalizing(
            array_map(static fn($message) => "warning: {$message}", array_values($findings)),
            array_values(preg_grep('/^warning/', $this->logged)),
        );
    }

    public function test_a_process_that_is_no_manager_logs_nothing_about_the_host(): void
    {
        $this->nextCycle(0);

        $this->assertCount(2, explain()['findings']);
        $this->assertSame([], $this->logged);
    }
}
