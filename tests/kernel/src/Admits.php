<?php

declare(strict_types=1);

namespace QueueAutoscale\Tests\Kernel;

/** Real workers suffer no kill, run each job once, and do a given share of a hand-sized pool's jobs. */
final class Admits extends LaravelCheck
{
    public function __construct(
        Settings $settings,
        private readonly float $share,
    ) {
        parent::__construct($settings);
    }

    public function run(Guest $guest, string $name): Verdict
    {
        $shift = fn(Mode $mode): Shift => new Shift(new Trial($guest, $name, $this->settings, $mode));
        $fixed = $guest->handSized($this->settings, static fn(): Outcome => $shift(Mode::HandSized)->outcome);
        $expectations = ['a hand-sized pool that does jobs without a kill' => $fixed->jobs > 0 && $fixed->kills === 0];
        $shares = [];

        foreach ($this->modes() as $mode) {
            $ours = $shift($mode);
            $share = $ours->outcome->jobs / max($fixed->jobs, 1);
            $shares[] = sprintf('%s %.2fx', $mode->value, $share);
            $under = "under the {$mode->value}";
            $expectations += [
                "no kill {$under}" => $ours->outcome->kills === 0,
                "each job to run once {$under}" => $ours->ranEachJobOnce(),
                "{$this->share}x the hand-sized pool's jobs {$under}" => $share >= $this->share,
            ];
            if ($this->settings->count('cache-mb') > 0) {
                // At the limit, the kernel moves about half of the cache back to the inactive list.
                $expectations["a quarter of the files in the active page cache {$under}"] =
                    $ours->cacheMb > ($this->settings->number('cache-mb') / 4);
            }
        }

        return new Verdict(implode(', ', $shares) . " of the hand-sized pool's {$fixed->jobs} jobs", $expectations);
    }

    public function seconds(): int
    {
        return parent::seconds() + $this->settings->count('seconds');
    }
}
