<?php

declare(strict_types=1);

namespace QueueAutoscale\Tests\Kernel;

/** Memory that belongs to no process may cause kills, which are reported. The pool must go on finishing jobs. */
final class KeepsWorking extends LaravelCheck
{
    public function run(Guest $guest, string $name): Verdict
    {
        $kills = [];
        $expectations = [];
        foreach ($this->modes() as $mode) {
            $shift = new Shift(new Trial($guest, $name, $this->settings, $mode));
            $kills[] = "{$shift->outcome->kills} kills under the {$mode->value}";
            $expectations += [
                "jobs to finish in the last third of the time under the {$mode->value}" => $shift->lateJobs > 0,
                "no job to run twice under the {$mode->value}" => $shift->ranNoJobTwice(),
            ];
        }

        return new Verdict(implode(', ', $kills), $expectations);
    }
}
