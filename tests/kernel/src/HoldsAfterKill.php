<?php

declare(strict_types=1);

namespace QueueAutoscale\Tests\Kernel;

/** After a kill in its cgroup, a pool keeps its size when more workers are wanted and would fit. */
final class HoldsAfterKill extends Check
{
    private const WARNING = 'Kernel OOM-killed processes on this host';

    public function run(Guest $guest, string $name): Verdict
    {
        $trial = new Trial($guest, $name, $this->settings, Mode::Manager);
        $outcome = StandIns::run($trial, whileQuiet: function (Container $container): void {
            $container->runUntil($this->settings->number('quiet-seconds') / 2);
            // It is no worker, and wants more than the limit. As the largest, it is the one killed.
            $hold = [Guest::STAND_IN, 'hold', "--mb={$this->settings->text('limit-mb')}", '--seconds=0'];
            $container->execute($hold, 'neighbour.log');
        });

        $before = array_filter($outcome->cycles, static fn(array $cycle): bool => $cycle['kills'] === '0');
        $last = $outcome->cycles[count($outcome->cycles) - 1];
        $held = $this->settings->text('quiet-workers');

        return new Verdict("held at {$last['oom_backoff_ceiling']}", [
            'one kill' => $outcome->kills === 1,
            'no hold before the kill' => array_unique(array_column($before, 'oom_backoff_ceiling')) === [''],
            "a hold at the {$held} workers that were running" => $last['oom_backoff_ceiling'] === $held,
            'demand and room for another worker' =>
                $last['wanted'] > $held
                    && $last['ceiling_by_cpu'] > $held
                    && $last['headroom_mb'] >= $last['worker_memory_mb'],
            'no growth during the hold' => $outcome->mostWorkers() === (int) $held,
            'one warning' => substr_count(file_get_contents("{$trial->folder}/supervisor.log"), self::WARNING) === 1,
        ]);
    }
}
