<?php

declare(strict_types=1);

namespace QueueAutoscale\Tests\Kernel;

require_once __DIR__ . '/../../examples/laravel/bootstrap/autoload.php';

spl_autoload_register(static function (string $class): void {
    if (str_starts_with($class, __NAMESPACE__ . '\\')) {
        require __DIR__ . '/src/' . strtr(substr($class, strlen(__NAMESPACE__) + 1), '\\', '/') . '.php';
    }
});
