<?php

declare(strict_types=1);

namespace Tests\Laravel;

use Illuminate\Filesystem\Filesystem;
use PHPUnit\Framework\TestCase;
use Symfony\Component\Process\Process;
use Tests\Support\Folder;
use Tests\Support\Php;
use Tests\Support\QuietHost;

final class ExampleTest extends TestCase
{
    private const APP = __DIR__ . '/../../examples/laravel';
    private const SUPERVISE = [self::APP . '/artisan', 'example:supervise', '--interval=0.6'];

    public function test_the_pool_starts_with_one_worker_grows_and_finishes_the_jobs(): void
    {
        $host = new QuietHost();
        $output = Php::process([
            ...$host->options(),
            ...self::SUPERVISE,
            '--jobs=40',
            '--ms=500',
            '--mb=150',
        ])->mustRun()->getOutput();

        $this->assertStringContainsString('default: 40 jobs left, 0 -> 1 workers', $output);
        $this->assertMatchesRegularExpression(
            '/40 of 40 jobs finished, 0 failed, with up to ([2-9]|1\d) workers/',
            $output,
        );
        preg_match_all('/(\d+)MB\/worker/', $output, $estimates);
        $this->assertSame('128', $estimates[1][0]);
        $this->assertEqualsWithDelta(200, max($estimates[1]), 40);
    }

    public function test_two_queues_run_with_the_extension_in_a_scan_dir_and_leave_no_file_behind(): void
    {
        [$ini, $temporary] = [new Folder(), new Folder()];
        $ini->write(['queue_autoscale.ini' => 'extension=' . getenv('QUEUE_AUTOSCALE_EXTENSION')]);
        $files = static fn() => array_map(strval(...), (new Filesystem())->allFiles(self::APP, hidden: true));
        $before = $files();

        $run = new Process([PHP_BINARY, ...self::SUPERVISE, '--jobs=4', '--ms=50', '--queues=mail,video'], env: [
            'PHP_INI_SCAN_DIR' => getenv('PHP_INI_SCAN_DIR') . ":{$ini->path}",
            'TMPDIR' => $temporary->path,
        ]);

        $this->assertStringContainsString('8 of 8 jobs finished', $run->mustRun()->getOutput());
        $this->assertSame($before, $files());
        $this->assertSame(['.', '..'], scandir($temporary->path));
    }

    public function test_a_run_whose_jobs_throw_ends_with_an_error(): void
    {
        // No string has a negative length.
        $run = Php::process([...self::SUPERVISE, '--jobs=2', '--mb=-1']);

        $this->assertSame(1, $run->run());
        $this->assertStringContainsString('0 of 2 jobs finished, 2 failed', $run->getOutput());
    }
}
