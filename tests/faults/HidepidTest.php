<?php

declare(strict_types=1);

namespace Tests\Faults;

use PHPUnit\Framework\Attributes\TestWith;
use PHPUnit\Framework\TestCase;
use Symfony\Component\Process\Process;
use Tests\Support\Php;

/** Each case mounts a /proc of its own, in namespaces that end with it. */
final class HidepidTest extends TestCase
{
    private const UNSHARE = 'unshare --mount --pid --fork';

    #[TestWith(['hidepid=0', ['redis:ours' => 1, 'redis:theirs' => 1]])]
    #[TestWith(['hidepid=1', ['redis:ours' => 1]])]
    #[TestWith(['hidepid=2', ['redis:ours' => 1]])]
    public function test_the_host_and_our_own_workers_are_still_read(string $options, array $workers): void
    {
        if (Process::fromShellCommandline(self::UNSHARE . ' mount -t proc proc /proc')->run() !== 0) {
            self::markTestSkipped('This user cannot mount a private /proc.');
        }
        $php = Php::process([__DIR__ . '/scripts/unprivileged.php'])->getCommandLine();
        $script = escapeshellarg("mount -t proc -o {$options} proc /proc && exec {$php}");
        $output = Process::fromShellCommandline(self::UNSHARE . " sh -c {$script}")
            ->mustRun()
            ->getOutput();

        self::assertSame(['host_is_read' => true, 'workers' => $workers], json_decode($output, true), $output);
    }
}
