<?php

declare(strict_types=1);

// The example app, in the folder of the artisan that includes this, with a stand-in for the package's debug command.

use Cbox\LaravelQueueAutoscale\Commands\DebugQueueCommand;
use Illuminate\Console\Application as Artisan;
use Illuminate\Contracts\Console\Kernel;
use Illuminate\Foundation\Bootstrap\BootProviders;
use Illuminate\Queue\Events\Looping;
use Symfony\Component\Console\Input\ArgvInput;
use Symfony\Component\Console\Output\ConsoleOutput;

require getenv('LARAVEL_AUTOLOAD');
spl_autoload_register(static function (string $class): void {
    if ($class === DebugQueueCommand::class) {
        require __DIR__ . '/DebugQueueCommand.php';
    }
});

$app = require __DIR__ . '/../../../examples/laravel/bootstrap/app.php';
[$config, $bootstrap] = [$app->configPath(), $app->bootstrapPath()];
$app->setBasePath(dirname(get_included_files()[0]))->useConfigPath($config)->useBootstrapPath($bootstrap);
$app->afterBootstrapping(BootProviders::class, static function () use ($app): void {
    config(['queue.connections.idle' => ['driver' => 'null']]);
    $app->make('events')->listen(Looping::class, static fn() => print "looping\n");
    Artisan::starting(static fn(Artisan $artisan) => $artisan->resolveCommands([DebugQueueCommand::class]));
});

exit($app->make(Kernel::class)->handle(new ArgvInput(), new ConsoleOutput()));
