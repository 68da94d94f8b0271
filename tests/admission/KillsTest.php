<?php

declare(strict_types=1);

namespace Tests\Admission;

use PHPUnit\Framework\Attributes\TestWith;
use Symfony\Component\Process\Process;

/** The test plays the kernel: it raises the faked count of OOM kills, and then sends SIGKILL. */
final class KillsTest extends AdmissionTestCase
{
    private int $kills = 0;

    public function test_an_oom_kill_is_logged_with_the_jobs_class_id_and_size(): void
    {
        $worker = $this->startVictim('Victim');
        $pid = $worker->getPid();
        $this->oomKill($pid);
        $this->exitOf($worker);
        $this->workOff();

        self::assertCount(1, $this->events());
        $this->assertNames('worker_oom_killed', 'App\Jobs\Victim', $pid);
        self::assertStringContainsString('OOM-killed while it ran App\Jobs\Victim (job 1)', $this->app->log());
    }

    public function test_the_kill_of_a_child_is_logged_by_its_worker(): void
    {
        $worker = $this->startVictim('VictimsParent');
        $this->oomKill((int) file_get_contents($this->path('victim')));
        $this->awaitRounds(2, $worker);

        self::assertCount(1, $this->events());
        $this->assertNames('child_oom_killed', 'App\Jobs\VictimsParent', $worker->getPid());
    }

    #[TestWith(['Victim'])]
    #[TestWith(['VictimsParent'])]
    public function test_kill_9_is_no_oom_kill(string $class): void
    {
        $this->container->set('memory.events', 'oom_kill 3');
        $worker = $this->startVictim($class);
        $before = $this->marks('round', $worker);
        posix_kill((int) file_get_contents($this->path('victim')), SIGKILL);
        $this->await('the job ends', fn() => !$worker->isRunning() || $this->marks('round', $worker) > $before);
        $this->workOff();

        self::assertSame([], $this->events());
    }

    #[TestWith(['TimesOut'])]
    #[TestWith(['HitsMemoryLimit'])]
    #[TestWith(['Exits'])]
    #[TestWith(['SendEmail'])]
    public function test_another_end_is_no_oom_kill_even_as_a_neighbour_is_killed(string $class): void
    {
        $this->app->push($class);
        $this->exitOf($this->work('--stop-when-empty'));
        $this->container->set('memory.events', 'oom_kill 1');
        $this->workOff();

        self::assertSame([[$class], []], [$this->started(), $this->events()]);
    }

    public function test_a_kill_that_no_jobs_size_explains_caps_the_jobs_and_says_so(): void
    {
        $this->learn('Held');
        $workers = $this->pool(2);
        array_map($this->app->push(...), ['Held', 'Held']);
        $this->await('two jobs start', fn() => count($this->started()) === 2);
        $this->oomKill($workers[0]->getPid());
        $this->exitOf($workers[0]);

        $replacement = $this->work();
        $this->await('the kill is logged', fn() => $this->events() !== []);
        $this->app->push('Held');
        $this->assertTakesNoJob($replacement);
        $report = json_decode($this->app->artisan(['queue:capacity', '--json'])->mustRun()->getOutput(), true);
        self::assertStringStartsWith('The most jobs that run at once is 1,', array_column($report['findings'], 'message', 'code')['jobs_capped']);
    }

    public function test_repeated_lines_are_rate_limited(): void
    {
        $workers = $this->pool(7);
        $this->awaitRounds(2, ...$workers);
        $this->oomKill(...array_map(fn($worker) => $worker->getPid(), $workers));
        array_map($this->exitOf(...), $workers);
        $this->workOff();

        self::assertSame(array_fill(0, 5, 'worker_oom_killed'), array_column($this->events(), 'event'));
    }

    public function test_a_name_stays_text(): void
    {
        $name = "a\n[2030-01-01] app.ERROR: \e[31m<info>%s";
        $worker = $this->work("--queue={$name}");
        $this->awaitRounds(2, $worker);
        $this->oomKill($worker->getPid());
        $this->exitOf($worker);
        $this->workOff();

        self::assertStringContainsString('on database:a\n[2030-01-01] app.ERROR: \u{1b}[31m<info>%s.', $this->app->log());
        self::assertSame(1, preg_match_all('/[[:cntrl:]]/', $this->app->log()), $this->app->log());
    }

    /** Returns once the worker has told the others that its job holds 80 MB. */
    private function startVictim(string $class): Process
    {
        $this->app->push($class, mb: 80);
        $worker = $this->work();
        $this->await('it has its memory', fn() => is_file($this->path('victim')));

        // While a job runs, only the sampler writes. The second write is of a look that began after this.
        $record = $this->path('queue_autoscale-' . posix_geteuid() . '/record-1');
        foreach ([1, 2] as $_) {
            $seats = fn() => file_get_contents($record, offset: filesize($record) - 256);
            $before = $seats();
            $this->await('the job is looked at', fn() => $seats() !== $before);
        }

        return $worker;
    }

    private function oomKill(int ...$pids): void
    {
        $this->kills += count($pids);
        $this->container->set('memory.events', "oom_kill {$this->kills}");
        array_map(fn($pid) => posix_kill($pid, SIGKILL), $pids);
    }

    private function assertNames(string $event, string $class, int $pid): void
    {
        [$line] = $this->events();
        $uuid = $this->app->journal->read('started')[0]['id'];

        self::assertSame(
            [$event, $class, '1', $uuid, $pid],
            [$line['event'], $line['class'], $line['job_id'], $line['job_uuid'], $line['pid']],
        );
        self::assertEquals(600, $line['limit_mb']);
        // With the worker's own.
        self::assertGreaterThan(80, $line['held_mb']);
        self::assertLessThan(160, $line['held_mb']);
    }
}
