<?php

declare(strict_types=1);

// Asks for one of our classes, and then compiles a subclass of it.

class_exists(Cbox\LaravelQueueAutoscale\Scaling\Calculators\CapacityCalculator::class);
opcache_compile_file(__DIR__ . '/AppCalculator.php');
