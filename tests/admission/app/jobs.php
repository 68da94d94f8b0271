<?php

declare(strict_types=1);

namespace App\Jobs;

use DOMDocument;
use Illuminate\Support\Facades\Queue;
use RuntimeException;
use Symfony\Component\Process\Process;

/** Until the test releases it, or has ended. */
function hold(): void
{
    for (; !is_file(storage_path('released')) && is_dir(storage_path()); clearstatcache()) {
        usleep(5000);
    }
}

function private_mb(): float
{
    preg_match('/^RssAnon:\s+(\d+)/m', file_get_contents('/proc/self/status'), $kb);

    return $kb[1] / 1024;
}

/** Adds to something until the kernel says that the process has grown by this much. */
function grow(int $mb, callable $add): void
{
    for ($target = private_mb() + $mb; private_mb() < $target;) {
        array_map($add, range(1, 500));
    }
}

/** Takes its memory only once it is released, so that all of its claim is still to come. */
class Held extends Job
{
    protected function work(): void
    {
        hold();
        parent::work();
    }
}

final class Delayed extends Job
{
    public int $delay = 1;
}

final class NestsAndHolds extends Job
{
    protected function work(): void
    {
        Queue::connection('sync')->push(new SendEmail(1, 0));
        hold();
    }
}

final class ForkExits extends Job
{
    protected function work(): void
    {
        $pid = pcntl_fork() ?: exit(7);
        pcntl_waitpid($pid, $status);
        echo 'the fork ended with ', pcntl_wexitstatus($status), "\n";
        hold();
    }
}

/** Its fork carries on as a second worker. */
final class ForkReturns extends Job
{
    protected function work(): void
    {
        $pid = pcntl_fork();
        if ($pid > 0) {
            pcntl_waitpid($pid, $status);
            echo 'the fork ended with ', pcntl_wexitstatus($status), "\n";
        }
    }
}

final class Throws extends Job
{
    protected function work(): void
    {
        throw new RuntimeException('as planned');
    }
}

final class TimesOut extends Job
{
    public int $timeout = 1;

    protected function work(): void
    {
        sleep(600);
    }
}

final class HitsMemoryLimit extends Job
{
    protected function work(): void
    {
        ini_set('memory_limit', '64M');
        echo strlen(str_repeat('x', $this->mb << 30));
    }
}

final class Exits extends Job
{
    protected function work(): void
    {
        exit(3);
    }
}

final class Leaks extends Job
{
    private static array $kept = [];

    protected function work(): void
    {
        self::$kept[] = str_repeat('x', $this->mb << 20);
    }
}

final class Rows extends Job
{
    protected function work(): void
    {
        $rows = [];
        grow($this->mb, static function (int $id) use (&$rows): void {
            $rows[] = ['id' => $id, 'name' => "row {$id}", 'note' => str_repeat('x', 200)];
        });
    }
}

final class Tree extends Job
{
    protected function work(): void
    {
        $document = new DOMDocument();
        $root = $document->appendChild($document->createElement('rows'));
        grow($this->mb, static function () use ($document, $root): void {
            $root->appendChild($document->createElement('row', str_repeat('x', 200)));
        });
    }
}

/** A third is shared with two forks, and each of them takes a third of its own. */
final class Forks extends Job
{
    protected function work(): void
    {
        $third = intdiv($this->mb << 20, 3);
        $memory = [str_repeat('x', $third)];
        foreach ([0, 1] as $fork) {
            if (pcntl_fork() > 0) {
                continue;
            }
            $memory[] = str_repeat('y', $third);
            touch(storage_path("fork-{$fork}"));
            hold();
            posix_kill(getmypid(), SIGKILL);
        }
        while (count(glob(storage_path('fork-*'))) < 2) {
            usleep(5000);
        }
        usleep($this->ms * 1000);
        touch(storage_path('released'));
        pcntl_wait($status);
        pcntl_wait($status);
        array_map(unlink(...), [storage_path('released'), ...glob(storage_path('fork-*'))]);
    }
}

/** Holds its memory, and says which process the test should kill. */
class Victim extends Job
{
    public string $note = 'what the payload holds';

    protected function work(): void
    {
        $memory = str_repeat('x', $this->mb << 20);
        file_put_contents(storage_path('victim'), (string) getmypid());
        hold();
        unset($memory);
    }
}

final class VictimsParent extends Job
{
    protected function work(): void
    {
        $code = '$memory = str_repeat("x", $argv[1] << 20); file_put_contents($argv[2], getmypid()); sleep(100);';
        (new Process([PHP_BINARY, '-n', '-r', $code, $this->mb, storage_path('victim')], timeout: null))->mustRun();
    }
}
