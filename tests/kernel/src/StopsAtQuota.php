<?php

declare(strict_types=1);

namespace QueueAutoscale\Tests\Kernel;

/** A pool that uses its whole CPU quota stops growing, although the node has a core to spare. */
final class StopsAtQuota extends Check
{
    public function run(Guest $guest, string $name): Verdict
    {
        $outcome = StandIns::run(new Trial($guest, $name, $this->settings, Mode::Manager));
        $late = array_slice($outcome->cycles, intdiv(count($outcome->cycles), 3));
        [$first, $last] = [$late[0], $late[count($late) - 1]];
        $seconds = $last['seconds'] - $first['seconds'];
        $throttled =
            (($last['throttled_periods'] - $first['throttled_periods']) / $seconds) / Cgroup::PERIODS_PER_SECOND;
        $idleCores = ($last['node_idle_seconds'] - $first['node_idle_seconds']) / $seconds;

        $summary = sprintf('throttled in %d%% of periods, %.1f cores idle', $throttled * 100, $idleCores);

        return new Verdict($summary, [
            'a pool that is throttled in most periods' => $throttled > 0.5,
            'a node with half a core idle' => $idleCores > 0.5,
            'no growth in the last two thirds of the run' => $outcome->mostWorkers() === (int) $first['workers'],
            'CPU as the limiting factor' => array_unique(array_column($late, 'limiting_factor')) === ['cpu'],
            'no kill' => $outcome->kills === 0,
        ]);
    }
}
