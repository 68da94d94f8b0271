<?php

declare(strict_types=1);

namespace QueueAutoscale\Tests\Kernel;

/** A check of real Laravel workers, with one trial under each supervisor that `under` names. */
abstract class LaravelCheck extends Check
{
    public function seconds(): int
    {
        return count($this->modes()) * parent::seconds();
    }

    /** @return list<Mode> What real workers run under. */
    protected function modes(): array
    {
        $under = $this->settings->text('under');

        return $under === 'both' ? [Mode::Manager, Mode::Loop] : [Mode::from($under)];
    }
}
