<?php

declare(strict_types=1);

namespace Tests\Admission;

use Illuminate\Filesystem\Filesystem;
use PHPUnit\Framework\Attributes\TestWith;
use Symfony\Component\Process\Process;
use Tests\Support\ExampleApp;

final class MemoryTest extends AdmissionTestCase
{
    public function test_a_bloated_worker_exits_with_12_when_memory_is_short_and_says_why(): void
    {
        $worker = $this->bloat($this->worker());

        self::assertSame([12, 1], [$this->exitOf($worker), $this->untouched()]);
        [$event] = $this->events();
        self::assertSame(['worker_left', 'bloated', 'App\Jobs\Leaks'], [$event['event'], $event['reason'], $event['class']]);
        self::assertEqualsWithDelta(140, $event['held_mb'] - $event['idle_mb'], 14);
    }

    /** Without PHP's own allocator, Laravel sees no memory in use. */
    public function test_a_bloated_worker_that_cannot_be_made_to_exit_still_takes_jobs(): void
    {
        $this->bloat($this->under('USE_ZEND_ALLOC=0 exec %s', $this->worker()));

        $this->awaitFinished(2);
        self::assertSame(['worker_left', 'stood_aside'], array_column($this->events(), 'event'));
    }

    #[TestWith([1, 0, ['Rows', 'SendEmail']])]
    #[TestWith([0, 12, ['Rows']])]
    public function test_freed_caches_keep_a_worker_under_its_memory_option(int $on, int $status, array $finished): void
    {
        $this->open('database', ['queue_autoscale.admission' => $on]);
        $this->app->push('Rows', mb: 120);
        $this->app->push('SendEmail');

        self::assertSame($status, $this->exitOf($this->work('--stop-when-empty', '--memory=64')));
        self::assertSame($finished, $this->finished());
    }

    public function test_sizes_outlive_a_worker_and_its_release_but_are_not_those_of_another_app(): void
    {
        $files = new Filesystem();
        foreach (['site/builds', 'other'] as $parent) {
            $files->copyDirectory(ExampleApp::PATH . '/../manager', $this->path("{$parent}/manager"));
        }
        foreach (['site/builds/1', 'site/builds/2', 'other/app'] as $copy) {
            $files->copyDirectory(ExampleApp::PATH, $this->path($copy));
        }
        $workIn = fn(string $app) => $this->start(new Process(
            [PHP_BINARY, $this->path("{$app}/artisan"), 'queue:work', '--stop-when-empty'],
            env: $this->worker()->getEnv(),
        ));
        symlink('builds/1', $this->path('site/current'));
        $this->app->push('SendEmail');
        $this->exitOf($workIn('site/current'));

        unlink($this->path('site/current'));
        symlink('builds/2', $this->path('site/current'));
        $this->occupy();
        $this->app->push('SendEmail');
        $this->assertTakesNoJob($workIn('other/app'));
        $release = $workIn('site/current');
        $pid = $release->getPid();

        $this->awaitFinished(2);
        self::assertSame($pid, $this->app->journal->read('finished')[1]['pid']);
    }

    /** The worker keeps 140 MB, and then has to wait for a job that lacks 100. */
    private function bloat(Process $worker): Process
    {
        $this->app->push('Leaks', mb: 140);
        $this->start($worker);
        $this->awaitFinished(1);
        $this->occupy();
        $this->app->push('SendEmail');

        return $worker;
    }
}
