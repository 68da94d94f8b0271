<?php

declare(strict_types=1);

// Starts the PHPUnit that scripts/laravel unpacked. `phpize --clean` deletes tests/*.php, so nothing lives there.

require getenv('LARAVEL_AUTOLOAD');
require 'PHPUnit/Autoload.php';
require 'Mockery/autoload.php';

spl_autoload_register(static function (string $class): void {
    if (preg_match('/^Tests\\\\(\w+)\\\\(\w+)$/', $class, $name)) {
        require dirname(__DIR__) . '/' . strtolower($name[1]) . "/{$name[2]}.php";
    }
});

exit((new PHPUnit\TextUI\Application())->run($_SERVER['argv']));
