<?php

declare(strict_types=1);

use App\Console\Kernel;
use App\Storage;
use Illuminate\Contracts\Console\Kernel as KernelContract;
use Illuminate\Contracts\Debug\ExceptionHandler;
use Illuminate\Foundation\Application;
use Illuminate\Foundation\Bootstrap\LoadConfiguration;
use Illuminate\Foundation\Exceptions\Handler;

require_once __DIR__ . '/autoload.php';

$app = new Application(dirname(__DIR__));
$app->useStoragePath(Storage::path());
$app->useBootstrapPath(Storage::path());

// Debian's Laravel 11+ comes without the default configuration that this would merge in.
if (method_exists($app, 'dontMergeFrameworkConfiguration')) {
    $app->dontMergeFrameworkConfiguration();
}

$app->singleton(KernelContract::class, Kernel::class);
$app->singleton(ExceptionHandler::class, Handler::class);

// A file of your own, which sees $app, may declare job classes, and returns settings by their dotted keys.
if (getenv('EXAMPLE_INCLUDE')) {
    $app->afterBootstrapping(LoadConfiguration::class, static function (Application $app): void {
        config(require getenv('EXAMPLE_INCLUDE'));
    });
}

return $app;
