<?php

declare(strict_types=1);

// Preloads the package's calculator, and a subclass of it.

require_once __DIR__ . '/../../../phpt/support/composer.inc';

install('4.4.1.0');
require __DIR__ . '/AppCalculator.php';
