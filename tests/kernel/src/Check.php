<?php

declare(strict_types=1);

namespace QueueAutoscale\Tests\Kernel;

/** One case: it runs a pool inside the guest and says what fell short. */
abstract class Check
{
    public function __construct(
        public Settings $settings,
    ) {}

    abstract public function run(Guest $guest, string $name): Verdict;

    /** How long its trials run, without the time that their pools take to boot. */
    public function seconds(): int
    {
        return $this->settings->count('seconds');
    }
}
