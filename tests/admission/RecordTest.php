<?php

declare(strict_types=1);

namespace Tests\Admission;

use Illuminate\Filesystem\Filesystem;
use PHPUnit\Framework\Attributes\TestWith;
use Symfony\Component\Process\Process;

/** Whatever is wrong with the shared record costs one warning, and no job. */
final class RecordTest extends AdmissionTestCase
{
    /** PHP has no POSIX locks. This takes one on the whole file, and stops itself. */
    private const LOCK = <<<'PERL'
        use Fcntl;
        open my $file, '+<', $ARGV[0] or die $!;
        fcntl $file, F_SETLKW, my $range = pack('s x62', F_WRLCK) or die $!;
        syswrite STDOUT, 'locked';
        kill 'STOP', $$;
        PERL;

    #[TestWith(['deleted'])]
    #[TestWith(['truncated'])]
    #[TestWith(['noise'])]
    #[TestWith(['noise after the header'])]
    #[TestWith(['another version'])]
    public function test_damage_under_running_workers_is_repaired(string $damage): void
    {
        $this->learn('SendEmail');
        $workers = [$this->work(), $this->work()];
        $this->awaitRounds(2, ...$workers);
        $this->damage($damage);
        $this->await('it is noticed', fn() => $this->events() !== []);
        $this->app->push('SendEmail', jobs: 3);
        $this->awaitFinished(3);

        // They share one record again.
        $this->occupy();
        $this->app->push('RenderReport');
        $this->assertTakesNoJob(...$workers);
        self::assertSame(['record_repaired'], array_column($this->events(), 'event'));
    }

    #[TestWith(['noise', 'record_repaired', 'damaged'])]
    #[TestWith(['another version', 'record_repaired', 'another version'])]
    #[TestWith(['a folder that anyone can write to', 'stood_aside', 'not a private folder'])]
    #[TestWith(["another user's folder", 'stood_aside', 'not a private folder'])]
    #[TestWith(["another user's file", 'stood_aside', 'not a private folder'])]
    #[TestWith(['a link for the folder', 'stood_aside', 'cannot be used'])]
    #[TestWith(['a link for the file', 'stood_aside', 'cannot be used'])]
    #[TestWith(['a FIFO for the folder', 'stood_aside', 'cannot be used'])]
    #[TestWith(['a FIFO for the file', 'stood_aside', 'not a private folder'])]
    #[TestWith(['a stopped lock holder', 'stood_aside', 'may be stopped'])]
    #[TestWith(['no free seat', 'stood_aside', 'already has 4096 workers'])]
    public function test_a_worker_that_starts_on_a_bad_record(string $damage, string $event, string $reason): void
    {
        if (str_starts_with($damage, 'another user') && posix_geteuid() !== 0) {
            self::markTestSkipped('Only root can give a file away.');
        }
        $this->workOff();
        $this->app->folder->write(['elsewhere/file' => 'not ours']);
        $this->damage($damage);

        $this->assertWorksWithOneWarning($this->worker('--stop-when-empty'), $event, $reason);
        self::assertSame([$this->path('elsewhere/file')], glob($this->path('elsewhere/*')));
        self::assertStringEqualsFile($this->path('elsewhere/file'), 'not ours');
    }

    #[TestWith(['size=4k', 'No space left'])]
    #[TestWith(['size=12k', 'No space left'])]
    #[TestWith(['ro', 'Read-only'])]
    public function test_a_file_system_that_takes_no_writes(string $options, string $reason): void
    {
        mkdir($this->folder(), 0o700);
        $mount = "mount -t tmpfs -o mode=700,{$options} tmpfs {$this->folder()}";
        if (Process::fromShellCommandline("unshare --mount {$mount}")->run() !== 0) {
            self::markTestSkipped('This user cannot mount a private tmpfs.');
        }
        $worker = $this->under("exec unshare --mount sh -c '{$mount} && exec \"\$@\"' sh %s", $this->worker('--stop-when-empty'));

        $this->assertWorksWithOneWarning($worker, 'stood_aside', $reason);
    }

    public function test_workers_that_come_and_go_do_not_each_warn(): void
    {
        touch($this->folder());
        $this->workOff();

        $this->assertWorksWithOneWarning($this->worker('--stop-when-empty'), 'stood_aside', 'cannot be used');
    }

    public function test_a_limit_on_the_size_of_files(): void
    {
        $worker = $this->under('ulimit -f 2048 && exec %s', $this->worker('--stop-when-empty'));

        $this->assertWorksWithOneWarning($worker, 'stood_aside', 'too large');
    }

    public function test_a_worker_that_waits_goes_on_when_the_lock_holder_stops(): void
    {
        $this->occupy();
        $this->app->push('SendEmail', jobs: 3);
        $this->assertTakesNoJob($this->work());
        $this->damage('a stopped lock holder');

        $this->awaitFinished(3);
        self::assertSame(['stood_aside'], array_column($this->events(), 'event'));
    }

    public function test_it_holds_no_payload(): void
    {
        $this->occupy('Victim');
        $record = file_get_contents("{$this->folder()}/record-1");

        self::assertStringContainsString('what the payload holds', $this->select('select payload from jobs')[0]);
        self::assertSame([true, false], [str_contains($record, 'App\Jobs\Victim'), str_contains($record, 'payload')]);
    }

    #[TestWith([['list'], 1, 0])]
    #[TestWith([['queue:restart'], 1, 0])]
    #[TestWith([['example:push', 'SendEmail'], 1, 0])]
    #[TestWith([['queue:work', '--once', '--sleep=0'], 2, 1])]
    public function test_only_a_worker_starts_a_thread_and_makes_a_record(array $command, int $threads, int $records): void
    {
        $this->app->artisan($command)->mustRun();

        self::assertSame($threads, (int) file_get_contents($this->path('threads')));
        self::assertCount($records, glob($this->folder()));
    }

    private function assertWorksWithOneWarning(Process $worker, string $event, string $reason): void
    {
        $this->app->push('SendEmail', jobs: 5);

        self::assertSame(0, $this->exitOf($this->start($worker)), $this->state());
        self::assertCount(5, $this->finished());
        self::assertSame([$event], array_column($this->events(), 'event'));
        self::assertStringContainsString($reason, $this->events()[0]['reason']);
        self::assertSame(1, substr_count($this->app->log(), '.WARNING: '));
    }

    private function folder(): string
    {
        return $this->path('queue_autoscale-' . posix_geteuid());
    }

    private function damage(string $damage): void
    {
        [$folder, $file] = [$this->folder(), "{$this->folder()}/record-1"];
        $moved = fn(string $path) => rename($path, $this->path('moved')) ? $path : '';
        $overwrite = function (int $at, string $bytes) use ($file): void {
            $handle = fopen($file, 'r+');
            fseek($handle, $at);
            stream_set_chunk_size($handle, strlen($bytes));
            fwrite($handle, $bytes);
        };
        match ($damage) {
            'deleted' => $moved($folder) && (new Filesystem())->deleteDirectory($this->path('moved')),
            'truncated' => file_put_contents($file, ''),
            'noise' => $overwrite(0, random_bytes(7 << 20)),
            'noise after the header' => $overwrite(4096, random_bytes(7 << 20)),
            'another version' => $overwrite(strlen('queue_autoscale '), "\x63"),
            'a folder that anyone can write to' => chmod($folder, 0o777),
            "another user's folder" => chown($folder, 65_534),
            "another user's file" => chown($file, 65_534),
            'a link for the folder' => symlink($this->path('elsewhere'), $moved($folder)),
            'a link for the file' => symlink($this->path('elsewhere/file'), $moved($file)),
            'a FIFO for the folder' => posix_mkfifo($moved($folder), 0o700),
            'a FIFO for the file' => posix_mkfifo($moved($file), 0o600),
            'a stopped lock holder' => $this->lock($file),
            'no free seat' => $this->lock("{$folder}/alive-1"),
        };
    }

    private function lock(string $file): void
    {
        $holder = $this->start(new Process(['perl', '-e', self::LOCK, $file]));
        $this->await('the file is locked', fn() => $holder->getOutput() === 'locked');
    }
}
