<?php

declare(strict_types=1);

namespace Tests\Laravel;

use Symfony\Component\Process\Process;

final class CapacityCommandTest extends OperatorTestCase
{
    private const LIMIT = 'QUEUE_AUTOSCALE_MEMORY_LIMIT_MB';

    public function test_with_nothing_running_it_shows_the_limit_and_makes_no_record(): void
    {
        $run = $this->capacity(['--check']);

        $this->assertSame(0, $run->getExitCode());
        $this->assertStringStartsWith('Memory: 256 of 4096 MB used (cgroup)', $run->getOutput());
        foreach (['Manager: none was found', 'Workers: none', 'Jobs: none', 'No findings'] as $line) {
            $this->assertStringContainsString("\n{$line}", $run->getOutput());
        }
        $this->assertSame([], glob("{$this->app->folder->path}/queue_autoscale-*"));
        $this->assertStringContainsString('queue:capacity', $this->app->artisan(['list'])->mustRun()->getOutput());
    }

    public function test_an_apps_own_command_of_that_name_wins(): void
    {
        $this->assertSame("The app's own\n", $this->capacity(env: ['OWN_COMMAND' => 1])->getOutput());
    }

    public function test_it_lists_the_job_classes_by_memory_after_their_workers_have_gone(): void
    {
        $this->app->push('SendEmail', jobs: 3, mb: 20);
        $this->app->push('RenderReport', jobs: 2, mb: 120);
        $this->workOff();

        $jobs = $this->report()['jobs'];

        $this->assertSame(['App\Jobs\RenderReport' => 2, 'App\Jobs\SendEmail' => 3], array_column($jobs, 'runs', 'class'));
        $this->assertEqualsWithDelta([120, 120, 0], [$jobs[0]['typical_mb'], $jobs[0]['peak_mb'], $jobs[0]['kills']], 12);
        $row = '/^\| App\\\\Jobs\\\\RenderReport +\| +2 \| +1\d\d MB \| +1\d\d MB \| +0 \|$/m';
        $this->assertMatchesRegularExpression($row, $this->capacity()->getOutput());
    }

    public function test_it_shows_the_workers_states_under_the_limit_that_only_they_were_given(): void
    {
        $this->app->push('RenderReport', mb: 150);
        $this->workOff();
        $this->app->push('RenderReport', jobs: 2, mb: 150, ms: 120_000);
        $this->startWorker(env: [self::LIMIT => 400]);
        $this->reportOnce(static fn($report) => ($report['workers'][0]['resident_mb'] ?? 0) > 150);
        $this->startWorker(env: [self::LIMIT => 400]);
        $this->startWorker('quiet', [self::LIMIT => 400]);
        $states = static fn($row) => [$row['workload'], $row['running'], $row['waiting'], $row['idle']];
        $expected = [['database:default', 1, 1, 0], ['database:quiet', 0, 0, 1]];

        $report = $this->reportOnce(static fn($report) => array_map($states, $report['workers']) === $expected);

        $this->assertSame(['configured', 400.0], [$report['memory']['scope'], $report['memory']['limit_mb']]);
    }

    public function test_workers_are_counted_by_private_memory_with_or_without_the_extension(): void
    {
        $reporting = $this->startWorker('with');
        $silent = $this->startWorker('without', ['PHP_INI_SCAN_DIR' => getenv('PHP_INI_SCAN_DIR')]);

        $report = $this->reportOnce(fn($report) => isset($this->findings($report)['workers_without_extension']));

        $this->assertStringStartsWith('1 worker does not report', $this->findings($report)['workers_without_extension']);
        foreach ([$reporting, $silent] as $place => $worker) {
            preg_match('/^RssAnon:\s+(\d+)/m', file_get_contents("/proc/{$worker->getPid()}/status"), $kb);
            $this->assertEqualsWithDelta($kb[1] / 1024, $report['workers'][$place]['resident_mb'], 3);
        }
    }

    public function test_check_fails_over_the_limit_and_for_a_class_that_cannot_fit_but_not_for_a_leak(): void
    {
        $this->app->push('Leak', jobs: 12, mb: 3);
        $this->app->push('RenderReport', mb: 300);
        $this->workOff();
        $outcome = fn(int $limit) => [
            $this->capacity(['--check'], [self::LIMIT => $limit])->getExitCode(),
            array_keys($this->findings($this->report([self::LIMIT => $limit]))),
        ];

        $this->assertSame([0, ['class_leaks']], $outcome(1000));
        $this->assertSame([1, ['class_does_not_fit', 'class_leaks']], $outcome(320));
        $this->assertSame([1, ['over_the_limit', 'class_does_not_fit', 'class_leaks']], $outcome(200));
        $this->assertStringStartsWith('App\Jobs\Leak leaves 3.', $this->findings($this->report())['class_leaks']);
        $this->assertSame(0, $this->capacity(env: [self::LIMIT => 200])->getExitCode());
    }

    public function test_forget_takes_a_class_as_people_type_it(): void
    {
        $names = ['\App\Jobs\SendEmail', 'sendemail', 'App/Jobs/SendEmail', 'AppJobsSendEmail', 'App\\\\Jobs\\\\SendEmail'];
        $this->app->push('RenderReport');
        foreach ($names as $name) {
            $this->app->push('SendEmail');
            $this->workOff();

            $this->assertStringStartsWith('Forgot App\Jobs\SendEmail.', $this->capacity(["--forget={$name}"])->getOutput());
        }
        $this->assertSame(['App\Jobs\RenderReport'], array_column($this->report()['jobs'], 'class'));
        foreach (['Email' => 'No job class called Email', '' => 'Name the job class'] as $name => $message) {
            $run = $this->capacity(["--forget={$name}"]);
            $this->assertSame([1, true], [$run->getExitCode(), str_starts_with($run->getOutput(), $message)]);
        }
    }

    public function test_odd_names_stay_text_within_80_columns_and_in_valid_metrics(): void
    {
        $this->app->push('SendEmail');
        $this->workOff();
        $this->startWorker("<error>\"a\\\e[2J\nb");
        $this->startWorker(str_repeat('队列', 20));
        $this->reportOnce(static fn($report) => count($report['workers']) === 2);

        $page = $this->capacity(['--ansi'], [self::LIMIT => 100])->getOutput();
        $plain = preg_replace('/\e\[[\d;]*m/', '', $page);
        $this->assertNotSame($page, $plain);
        $this->assertStringContainsString('<error>"a\\\\u{1b}[2J\nb', $plain);
        $this->assertLessThanOrEqual(80, max(array_map(mb_strwidth(...), explode("\n", $plain))));

        $metrics = $this->capacity(['--prometheus'])->getOutput();
        $this->assertStringContainsString("\nqueue_autoscale_memory_limit_bytes 4294967296\n", $metrics);
        $this->assertStringContainsString('queue_autoscale_job_runs_total{class="App\\\\Jobs\\\\SendEmail"} 1', $metrics);
        $check = new Process([getenv('PROMTOOL'), 'check', 'metrics'], input: $metrics);
        $this->assertSame([0, ''], [$check->run(), $check->getErrorOutput()]);
    }

    public function test_it_says_when_the_record_is_another_users(): void
    {
        $folder = "{$this->app->folder->path}/queue_autoscale-54321";
        mkdir($folder, 0o700);
        if (posix_geteuid() !== 0) {
            $this->markTestSkipped('Only root can give a folder to another user.');
        }
        chown($folder, 54_321);

        $this->assertStringContainsString("sudo -u '#54321'", $this->findings($this->report())['record_of_another_user']);
    }
}
