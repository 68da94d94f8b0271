<?php

declare(strict_types=1);

namespace Tests\Laravel;

use Illuminate\Filesystem\Filesystem;
use PHPUnit\Framework\Attributes\RequiresPhpExtension;
use PHPUnit\Framework\TestCase;
use Symfony\Component\Process\Process;
use Tests\Support\ExampleApp;
use Tests\Support\Folder;
use Tests\Support\QuietHost;
use Tests\Support\RedisServer;

final class ExampleTest extends TestCase
{
    private const SUPERVISE = ['example:supervise', '--interval=0.6'];
    private const WORK = ['queue:work', '--stop-when-empty', '--sleep=0'];

    public function test_the_pool_grows_and_runs_each_light_and_heavy_job_once(): void
    {
        $host = new QuietHost();
        $app = new ExampleApp(ini: ['queue_autoscale.root' => $host->root]);

        $output = $app
            ->artisan([...self::SUPERVISE, '--jobs=36', '--heavy-jobs=4', '--ms=500', '-v'])
            ->mustRun()
            ->getOutput();

        $this->assertStringContainsString('default: 40 jobs left, 0 -> ', $output);
        $this->assertStringContainsString('MB/worker', $output);
        $this->assertMatchesRegularExpression(
            '/40 of 40 jobs finished, 0 failed, with up to ([2-9]|1\d) workers/',
            $output,
        );
        $this->assertSame(
            ['App\Jobs\SendEmail' => 36, 'App\Jobs\RenderReport' => 4],
            array_count_values(array_column($app->journal->read('started'), 'class')),
        );
    }

    public function test_the_script_serves_two_queues_and_leaves_no_file_behind(): void
    {
        $temporary = new Folder();
        $files = static fn() => array_map(strval(...), (new Filesystem())->allFiles(ExampleApp::PATH, hidden: true));
        $before = $files();

        $run = new Process([
            __DIR__ . '/../../scripts/run',
            '--interval=0.6',
            '--min=1',
            '--jobs=4',
            '--ms=50',
            '--queues=mail,video',
        ], env: ['TMPDIR' => $temporary->path]);

        $this->assertStringContainsString('8 of 8 jobs finished', $run->mustRun()->getOutput());
        $this->assertSame($before, $files());
        $this->assertSame(['.', '..'], scandir($temporary->path));
    }

    public function test_a_run_whose_jobs_throw_ends_with_an_error(): void
    {
        $app = new ExampleApp();
        // No string has a negative length.
        $run = $app->artisan([...self::SUPERVISE, '--min=1', '--jobs=2', '--mb=-1']);

        $this->assertSame(1, $run->run());
        $this->assertStringContainsString('0 of 2 jobs finished, 2 failed', $run->getOutput());
    }

    #[RequiresPhpExtension('redis')]
    public function test_jobs_go_through_redis_when_a_port_is_given(): void
    {
        $redis = new RedisServer(sys_get_temp_dir());
        $app = new ExampleApp(['EXAMPLE_REDIS_PORT' => $redis->port]);
        $app->push('ConvertVideo', jobs: 2);

        $app->artisan([...self::WORK, 'redis'])->mustRun();

        $this->assertCount(2, $app->journal->read('finished'));
    }

    public function test_a_worker_takes_no_job_in_maintenance_mode(): void
    {
        $app = new ExampleApp();
        $app->push('SendEmail');

        $app->artisan(['down'])->mustRun();
        $app->artisan(self::WORK)->mustRun();
        $this->assertCount(0, $app->journal->read('started'));

        $app->artisan(['up'])->mustRun();
        $app->artisan(self::WORK)->mustRun();
        $this->assertCount(1, $app->journal->read('finished'));
    }

    public function test_an_included_job_class_can_restart_its_worker_through_the_cache(): void
    {
        $folder = new Folder();
        $folder->write(['include.php' => <<<'PHP'
                <?php
                final class Deploy extends App\Jobs\Job
                {
                    protected function work(): void
                    {
                        (new Symfony\Component\Process\Process([PHP_BINARY, base_path('artisan'), config('deploy')]))->mustRun();
                    }
                }
                return ['deploy' => 'queue:restart'];
                PHP]);
        $app = new ExampleApp(['EXAMPLE_INCLUDE' => "{$folder->path}/include.php"]);
        $app->push('Deploy', jobs: 2);

        $app->artisan(self::WORK)->mustRun();

        $this->assertCount(1, $app->journal->read('finished'));
    }
}
