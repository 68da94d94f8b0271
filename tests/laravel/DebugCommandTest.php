<?php

declare(strict_types=1);

namespace Tests\Laravel;

use PHPUnit\Framework\TestCase;
use Symfony\Component\Process\Process;
use Tests\Support\Container;
use Tests\Support\Folder;
use Tests\Support\Php;

final class DebugCommandTest extends TestCase
{
    private const DEBUG = 'queue:autoscale:debug';

    private Folder $app;

    /** @var list<Process> */
    private array $workers = [];

    protected function setUp(): void
    {
        $this->app = $this->newApp();
    }

    protected function tearDown(): void
    {
        foreach ($this->workers as $worker) {
            $worker->stop();
        }
    }

    public function test_the_command_keeps_its_output_and_gains_a_table_a_bar_and_the_findings(): void
    {
        $host = new Container(limitMb: 2000, usedMb: 700, cores: 32);
        $host->set('memory.oom.group', 1);

        $output = $this->artisan([self::DEBUG], ini: "queue_autoscale.root={$host->root}");

        $this->assertStringStartsWith("Its own output\n\n=== Capacity (queue_autoscale) ===\n", $output);
        $this->assertSame(1, substr_count($output, '=== Capacity'));
        $this->assertStringStartsWith('700 of 2000 MB used', $this->row('Memory limit: cgroup', $output));
        $this->assertMatchesRegularExpression('/Memory limit: cgroup.*\n\| Also within: host/s', $output);
        $this->assertLessThanOrEqual(80, max(array_map(strlen(...), explode("\n", $output))));
        $this->assertSame('database:default', $this->row('Queue', $output));
        $this->assertSame('7 (bound by: memory)', $this->row('Host ceiling', $output));
        $this->assertStringContainsString('# used 700 MB   = reserved 300 MB   . free 1000 MB', $output);
        $this->assertStringContainsString('Manager: none was found.', $output);
        $this->assertStringContainsString("Findings:\n- memory.oom.group is set", $output);
    }

    public function test_it_counts_the_live_workers_of_this_app_and_not_those_of_another(): void
    {
        $other = $this->newApp();
        $this->startWorker($this->app, 'mail');
        $this->startWorker($this->app, 'mail');
        $this->startWorker($this->app, 'video');
        $this->startWorker($other, 'mail');

        $output = $this->artisan([self::DEBUG, '--connection=idle', '--queue=mail']);

        $this->assertSame('idle:mail', $this->row('Queue', $output));
        $this->assertMatchesRegularExpression('/^2 \| +\? \| +\? \| +\? \| +[1-9]\d+ MB/', $this->row('idle:mail', $output));
        $this->assertStringStartsWith('1 |', $this->row('idle:video', $output));
    }

    public function test_a_queue_name_stays_text(): void
    {
        $shown = fn(string $queue) => $this->row('Queue', $this->artisan([self::DEBUG, '--ansi', "--queue={$queue}"]));

        $this->assertSame('database:<error>x</error>', $shown('<error>x</error>'));
        $this->assertSame('database:<<info>\\<b>\\', $shown('<<info>\\<b>\\'));
        $this->assertSame('database:\u{1b}[2J\nx', $shown("\e[2J\nx"));
    }

    public function test_other_commands_are_untouched(): void
    {
        foreach ([['list', 'config'], ['env'], ['help', self::DEBUG]] as $command) {
            $without = new Process([PHP_BINARY, "{$this->app->path}/artisan", ...$command]);

            $this->assertSame($without->mustRun()->getOutput(), $this->artisan($command));
        }
    }

    public function test_a_command_that_fails_keeps_its_exit_code_and_gains_nothing(): void
    {
        $run = Php::process(["{$this->app->path}/artisan", self::DEBUG, '--exit=3']);

        $this->assertSame([3, "Its own output\n"], [$run->run(), $run->getOutput()]);
    }

    public function test_there_is_no_section_when_the_extension_is_turned_off(): void
    {
        $this->assertSame("Its own output\n", $this->artisan([self::DEBUG], ini: 'queue_autoscale.enabled=0'));
    }

    private function newApp(): Folder
    {
        $app = new Folder();
        $app->write(['artisan' => '<?php require ' . var_export(__DIR__ . '/stand-in/artisan.php', true) . ';']);

        return $app;
    }

    private function artisan(array $arguments, string $ini = 'queue_autoscale.enabled=1'): string
    {
        $options = ['-d', $ini, '-d', "queue_autoscale.record_dir={$this->app->path}"];

        return Php::process([...$options, "{$this->app->path}/artisan", ...$arguments])->mustRun()->getOutput();
    }

    private function startWorker(Folder $app, string $queue): void
    {
        $worker = new Process([PHP_BINARY, 'artisan', 'queue:work', 'idle', "--queue={$queue}"], $app->path);
        $this->workers[] = $worker;
        $worker->start();
        $this->assertTrue($worker->waitUntil(static fn($stream, $text) => str_contains($text, 'looping')));
    }

    private function row(string $label, string $output): string
    {
        $this->assertSame(1, preg_match("/^\\| {$label} +\\| +(.*?) +\\|$/m", $output, $row), $output);

        return $row[1];
    }
}
