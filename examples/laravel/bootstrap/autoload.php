<?php

declare(strict_types=1);

require_once __DIR__ . '/../../manager/autoload.php';

// First, because LARAVEL_AUTOLOAD may be another app's, with App classes of its own.
spl_autoload_register(
    static function (string $class): void {
        $file = dirname(__DIR__) . '/app/' . strtr(substr($class, strlen('App\\')), '\\', '/') . '.php';
        // Laravel asks for classes that an app may lack.
        if (str_starts_with($class, 'App\\') && is_file($file)) {
            require $file;
        }
    },
    prepend: true,
);
