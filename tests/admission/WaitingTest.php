<?php

declare(strict_types=1);

namespace Tests\Admission;

use PHPUnit\Framework\Attributes\TestWith;

final class WaitingTest extends AdmissionTestCase
{
    #[TestWith(['database'])]
    #[TestWith(['redis'])]
    #[TestWith(['own-pop'])]
    public function test_a_worker_waits_holding_no_job_and_then_runs_it(string $connection): void
    {
        $this->open($connection);
        $this->occupy();
        $this->app->push('SendEmail');
        $waiter = $this->work('--timeout=2', '--tries=1');

        // Each round of a waiter takes a second, so these outlast its timeout.
        $this->awaitRounds(4, $waiter);
        self::assertSame([['Held'], 1], [$this->started(), $this->untouched()]);

        $this->release();
        $this->awaitFinished(2);
        self::assertSame(['Held', 'SendEmail'], $this->finished());
        self::assertSame([[], ''], [$this->select('select id from failed_jobs'), $this->app->log()]);
    }

    public function test_a_worker_waits_in_an_app_that_loads_its_options_while_it_boots(): void
    {
        $this->occupy();
        $this->app->push('SendEmail');

        $this->assertTakesNoJob($this->start($this->under('TEST_LOADS_WORKER_OPTIONS=1 exec %s', $this->worker())));
    }

    public function test_without_admission_nobody_waits(): void
    {
        $this->open('database', ['queue_autoscale.admission' => 0]);
        $this->occupy();
        $this->app->push('SendEmail');
        $this->workOff();

        self::assertSame(['SendEmail'], $this->finished());
    }

    #[TestWith(['database'])]
    #[TestWith(['redis'])]
    #[TestWith(['own-pop'])]
    public function test_every_job_runs_exactly_once(string $connection): void
    {
        $this->open($connection);
        $this->app->push('SendEmail', jobs: 15);
        $this->app->push('RenderReport', jobs: 4, mb: 160, ms: 50);
        $this->app->push('SendEmail', jobs: 15);
        $workers = $this->pool(4, '--stop-when-empty');

        self::assertSame([0, 0, 0, 0], array_map($this->exitOf(...), $workers));
        self::assertCount(34, $this->started());
        self::assertCount(34, array_unique(array_column($this->app->journal->read('finished'), 'id')));
    }

    #[TestWith(['database'])]
    #[TestWith(['redis'])]
    #[TestWith(['own-pop'])]
    public function test_of_workers_that_wake_together_one_takes_an_unseen_class(string $connection): void
    {
        $this->open($connection);
        $this->learn('SendEmail');
        $workers = $this->pool(3);
        $this->awaitRounds(2, ...$workers);
        array_map(fn($worker) => $worker->signal(SIGUSR2), $workers);
        $this->awaitRounds(2, ...$workers);
        $this->app->push('Held', jobs: 3);
        array_map(fn($worker) => $worker->signal(SIGCONT), $workers);

        $this->await('a job starts', fn() => $this->started() !== []);
        $runner = $this->app->journal->read('started')[0]['pid'];
        $this->awaitRounds(2, ...array_filter($workers, fn($worker) => $worker->getPid() !== $runner));
        self::assertSame([['Held'], 2], [$this->started(), $this->untouched()]);

        $this->release();
        $this->awaitFinished(3);
    }

    #[TestWith(['database'])]
    #[TestWith(['redis'])]
    public function test_queues_are_served_in_their_order_of_priority(string $connection): void
    {
        $this->open($connection);
        $this->learn('SendEmail');
        $this->occupy();
        $this->app->push('SendEmail', queue: 'low');
        $this->workOff('--queue=high,low');
        self::assertSame(['SendEmail'], $this->finished(), 'an empty queue holds up no other');

        $this->app->push('RenderReport', queue: 'high');
        $this->app->push('SendEmail', queue: 'low');
        $this->assertTakesNoJob($this->work('--queue=high,low'));

        $this->release();
        $this->awaitFinished(4);
        self::assertSame(['Held', 'SendEmail', 'RenderReport', 'SendEmail'], $this->started());
    }

    #[TestWith(['database', '--stop-when-empty'])]
    #[TestWith(['redis', '--stop-when-empty'])]
    #[TestWith(['own-pop', '--once'])]
    public function test_a_worker_whose_queue_is_empty_does_not_wait(string $connection, string $option): void
    {
        $this->open($connection);
        $this->occupy();

        self::assertSame([0, []], [$this->exitOf($this->work($option)), $this->finished()]);
    }

    #[TestWith(['database'])]
    #[TestWith(['redis'])]
    public function test_a_long_heavy_job_does_not_pause_the_light_jobs_of_its_queue(string $connection): void
    {
        $this->open($connection);
        $this->learn('Held', mb: 160);
        $this->learn('SendEmail');
        $this->occupy(queue: 'default');
        $this->app->push('SendEmail', jobs: 5);
        $this->app->push('Held');
        $worker = $this->work();

        $this->awaitFinished(5);
        $this->assertTakesNoJob($worker);
        self::assertSame(1, $this->untouched(), 'the second heavy job waits');
    }

    #[TestWith(['database'])]
    #[TestWith(['redis'])]
    public function test_a_delayed_job_is_picked_up_while_memory_is_tight(string $connection): void
    {
        $this->open($connection);
        $this->app->push('Delayed');
        $this->exitOf($this->work('--max-jobs=1'));
        $this->occupy();
        $this->work();
        $this->app->push('Delayed');

        $this->awaitFinished(2);
        self::assertSame(['Delayed', 'Delayed'], $this->finished());
    }

    public function test_workers_that_block_on_redis_hold_no_claim_and_wake_for_a_job(): void
    {
        $this->open('blocking-redis');
        $this->work('--sleep=3600');
        $this->await('it blocks', fn() => $this->redis->info('clients')['blocked_clients'] === 1);
        $this->app->push('SendEmail');
        $this->awaitFinished(1);

        // Now its claim would be in the way of a second blocking pop, and the held job in the way of both.
        $this->work('--sleep=3600');
        $this->await('both block', fn() => $this->redis->info('clients')['blocked_clients'] === 2);
        $this->occupy();
        $this->app->push('SendEmail');
        $this->awaitFinished(2);

        $this->app->push('RenderReport');
        $this->await('one wakes', fn() => $this->redis->info('clients')['blocked_clients'] === 1);
        self::assertSame(1, $this->untouched());
        $this->release();
        $this->awaitFinished(4);
    }

    public function test_a_driver_that_finds_its_jobs_elsewhere_is_not_taken_for_empty(): void
    {
        $this->open('own-query');
        $this->occupy();
        $this->app->push('SendEmail', queue: 'overflow');
        $waiter = $this->work('--stop-when-empty');
        $this->assertTakesNoJob($waiter);

        $this->release();
        self::assertSame([0, ['Held', 'SendEmail']], [$this->exitOf($waiter), $this->finished()]);
    }
}
