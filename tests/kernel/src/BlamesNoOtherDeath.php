<?php

declare(strict_types=1);

namespace QueueAutoscale\Tests\Kernel;

use App\Jobs\RenderReport;
use Example\Process;

/** One worker gets `kill -9` in a job, and the next one's job times out. Neither is called an OOM kill. */
final class BlamesNoOtherDeath extends LaravelCheck
{
    public function run(Guest $guest, string $name): Verdict
    {
        $laravel = $guest->laravel();
        $expectations = [];
        foreach ($this->modes() as $mode) {
            $trial = new Trial($guest, $name, $this->settings, $mode);
            $outcome = $trial->run(function (Container $container) use ($trial, $laravel): int {
                $mb = $this->settings->count('heavy-mb');
                $laravel->clear();
                $container->start(['default' => 1]);
                $laravel->push([new RenderReport($mb, 60_000), new Jobs\TimesOut($mb, 60_000)]);
                $container->await('the first job', static fn(): bool => $trial->journal->read('started') !== []);
                $container->runUntil($trial->seconds() + 1);
                posix_kill($trial->journal->read('started')[0]['pid'], Process::SIGKILL);

                return Aftermath::recover($trial, $container);
            });

            $under = "under the {$mode->value}";
            $expectations += [
                "two deaths and no OOM kill {$under}" => $outcome->exits === 2 && $outcome->kills === 0,
                "no line about an OOM kill {$under}" => Aftermath::lines($trial, 'OOM-killed') === [],
            ];
        }

        return new Verdict('kill -9 and a timeout', $expectations);
    }
}
