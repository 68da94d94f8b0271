<?php

declare(strict_types=1);

namespace Tests\Admission;

use Symfony\Component\Process\Process;

/** A waiting worker does as an idle one would. In each test a job waits behind one that is held. */
final class ObeyingTest extends AdmissionTestCase
{
    private Process $occupant;

    protected function setUp(): void
    {
        parent::setUp();
        $this->occupant = $this->occupy();
        $this->app->push('SendEmail');
    }

    public function test_sigterm_and_queue_restart(): void
    {
        [$signalled, $restarted, $once] = [$this->work(), $this->work(), $this->work('--once')];
        $this->assertTakesNoJob($signalled, $restarted, $once);

        $signalled->signal(SIGTERM);
        self::assertSame([0, true], [$this->exitOf($signalled), $restarted->isRunning()]);
        $this->app->artisan(['queue:restart'])->mustRun();
        self::assertSame([0, 0, 1], [$this->exitOf($restarted), $this->exitOf($once), $this->untouched()]);
    }

    public function test_max_time(): void
    {
        $began = hrtime(true);

        self::assertSame([0, 1], [$this->exitOf($this->work('--max-time=2')), $this->untouched()]);
        self::assertGreaterThanOrEqual(2e9, hrtime(true) - $began, 'it does not leave early');
    }

    public function test_pause_and_continue(): void
    {
        $waiter = $this->work();
        $this->assertTakesNoJob($waiter);
        $waiter->signal(SIGUSR2);
        $this->assertLeavesTheRoomUnused($waiter);

        $waiter->signal(SIGCONT);
        $this->awaitFinished(2);
    }

    public function test_maintenance_mode(): void
    {
        $waiter = $this->work();
        $this->assertTakesNoJob($waiter);
        $this->app->artisan(['down'])->mustRun();
        // Even an idle worker may be past its check.
        $this->awaitRounds(1, $waiter);
        $this->assertLeavesTheRoomUnused($waiter);

        $this->app->artisan(['up'])->mustRun();
        $this->awaitFinished(2);
    }

    public function test_stop_when_empty_stops_only_when_the_queue_is_empty(): void
    {
        $waiter = $this->work('--stop-when-empty');
        $this->awaitRounds(3, $waiter);
        self::assertSame(1, $this->untouched());

        $this->release();
        self::assertSame([0, ['Held', 'SendEmail']], [$this->exitOf($waiter), $this->finished()]);
    }

    public function test_once_waits_for_its_job(): void
    {
        $waiter = $this->work('--once');
        $this->await('it has looked for some time', fn() => $this->marks('look', $waiter) >= 3);
        self::assertSame(1, $this->untouched());

        $this->release();
        self::assertSame([0, ['Held', 'SendEmail']], [$this->exitOf($waiter), $this->finished()]);
    }

    public function test_the_children_of_queue_listen_end_in_place_of_waiting(): void
    {
        $listener = $this->start($this->under('exec setsid %s', $this->app->artisan(['queue:listen', '--sleep=0'])));
        try {
            $this->await('three children have looked', fn() => count(glob($this->path('look-*'))) >= 3);
            self::assertSame([true, 1], [$listener->isRunning(), $this->untouched()]);

            $this->release();
            $this->awaitFinished(2);
        } finally {
            // Its group has its children too.
            $listener->isRunning() && posix_kill(-$listener->getPid(), SIGKILL);
        }
    }

    private function assertLeavesTheRoomUnused(Process $waiter): void
    {
        $this->release();
        $this->exitOf($this->occupant);
        $this->assertTakesNoJob($waiter);
        self::assertSame(1, $this->untouched());
    }
}
