<?php

declare(strict_types=1);

namespace Cbox\LaravelQueueAutoscale\Scaling\Calculators;

use DateTimeInterface;
use QueueAutoscale\Glue\App;
use QueueAutoscale\Glue\Logger;
use QueueAutoscale\Native\OomHold;

class OomBackoff
{
    /** A string is the state as it was serialised. */
    private OomHold|string|null $native = null;

    public function observe(?int $oomKillCount): void
    {
        $kills = $this->native()->newKills($oomKillCount);
        if ($kills === null) {
            return;
        }
        $settings = App::settings();
        $seconds = $this->native()->start($settings, \floatval(App::now()->format('U.u')));
        App::logWarnings($settings);
        if ($seconds !== null) {
            Logger::warn(
                $settings,
                'Kernel OOM-killed processes on this host; holding worker capacity at its current count',
                [
                    'oom_kills' => $kills,
                    'hold_seconds' => $seconds,
                ],
            );
        }
    }

    public function ceiling(int $currentWorkers): ?int
    {
        $hold = $this->native();

        return $hold->until() === null ? null : $hold->ceiling(\floatval(App::now()->format('U.u')), $currentWorkers);
    }

    /** In Laravel this is a Carbon, of the class and in the zone that `now()` gives. */
    public function holdUntil(): ?DateTimeInterface
    {
        $until = $this->native()->until();
        if ($until === null) {
            return null;
        }
        $now = App::now();

        return (clone $now)->modify(\sprintf('@%.6F', $until))->setTimezone($now->getTimezone());
    }

    public function __clone()
    {
        $this->native = clone $this->native();
    }

    /** @return array<array-key, mixed> */
    public function __serialize(): array
    {
        return ["\0" . self::class . "\0native" => $this->native()->export()] + \get_mangled_object_vars($this);
    }

    private function native(): OomHold
    {
        return $this->native instanceof OomHold ? $this->native : ($this->native = new OomHold($this->native));
    }
}
