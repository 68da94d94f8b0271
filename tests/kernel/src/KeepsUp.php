<?php

declare(strict_types=1);

namespace QueueAutoscale\Tests\Kernel;

/** A sized pool suffers no kill and does most of what a pool sized by hand does. */
final class KeepsUp extends Check
{
    private const SHARE_OF_JOBS = 0.8;

    private const MAX_MEMORY_SHARE = 0.85;

    private const MANAGER_MB = 20;

    /** Page tables, stack and the kernel's own structures. */
    private const PROCESS_MB = 1;

    public function run(Guest $guest, string $name): Verdict
    {
        $workers = $this->handSizedWorkers();
        $sized = (new Trial($guest, $name, $this->settings))->run();
        $fixed = (new Trial($guest, "{$name}.hand-sized", $this->settings, $workers))->run();
        $share = $sized->jobs / max($fixed->jobs, 1);

        return new Verdict(sprintf('%s; hand-sized: %s; %d%%', $sized, $fixed, $share * 100), [
            'no kill' => $sized->kills === 0,
            "at least 80% of the hand-sized pool's jobs" => $share >= self::SHARE_OF_JOBS,
            'a hand-sized pool that does jobs without a kill' => $fixed->jobs > 0 && $fixed->kills === 0,
        ]);
    }

    public function seconds(): int
    {
        return 2 * parent::seconds();
    }

    /** The most workers that can all peak at once, and that at rest stay under max_memory_percent. */
    private function handSizedWorkers(): int
    {
        $limitMb = $this->settings->number('limit-mb');
        $restingMb = $this->settings->number('worker-mb') + self::PROCESS_MB;
        $peakMb = $restingMb + max($this->settings->number('spike-mb'), $this->settings->number('child-mb'));

        return (int) min(
            (($limitMb * self::MAX_MEMORY_SHARE) - self::MANAGER_MB) / $restingMb,
            ($limitMb - self::MANAGER_MB) / $peakMb,
        );
    }
}
