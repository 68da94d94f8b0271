<?php

declare(strict_types=1);

namespace QueueAutoscale\Tests\Kernel;

/** A sized pool suffers no kill and does most of what a pool sized by hand does. */
final class KeepsUp extends Check
{
    private const SHARE_OF_JOBS = 0.8;

    public function run(Guest $guest, string $name): Verdict
    {
        $jobMb = max($this->settings->number('spike-mb'), $this->settings->number('child-mb'));
        $fixed = $guest->handSized($this->settings, fn(): Outcome => StandIns::run(
            new Trial($guest, $name, $this->settings, Mode::HandSized),
            HandSized::workers($this->settings, $jobMb),
        ));
        $sized = StandIns::run(new Trial($guest, $name, $this->settings, Mode::Manager));
        $share = $sized->jobs / max($fixed->jobs, 1);

        return new Verdict(sprintf("%.2fx of the hand-sized pool's %d jobs", $share, $fixed->jobs), [
            'no kill' => $sized->kills === 0,
            "at least 80% of the hand-sized pool's jobs" => $share >= self::SHARE_OF_JOBS,
            'a hand-sized pool that does jobs without a kill' => $fixed->jobs > 0 && $fixed->kills === 0,
        ]);
    }

    public function seconds(): int
    {
        return 2 * parent::seconds();
    }
}
