<?php

declare(strict_types=1);

namespace Tests\Faults;

use Cbox\LaravelQueueAutoscale\Scaling\Calculators\CapacityCalculator;

/** OPcache keeps this class, while its parent differs from one request to the next. */
final class AppCalculator extends CapacityCalculator {}
