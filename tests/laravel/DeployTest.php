<?php

declare(strict_types=1);

namespace Tests\Laravel;

use Illuminate\Filesystem\Filesystem;
use Symfony\Component\Process\Process;
use Tests\Support\ExampleApp;

/** Copies of the example app, deployed as releases behind a link. */
final class DeployTest extends OperatorTestCase
{
    public function test_config_cache_keeps_a_limit_that_only_dotenv_has(): void
    {
        $release = $this->deploy('1');
        // As before 4.4, the config does not read the variable.
        unlink("{$release}/config/queue-autoscale.php");
        file_put_contents("{$release}/.env", "# A comment\nQUEUE_AUTOSCALE_MEMORY_LIMIT_MB=\"3 GiB\"\n");
        $this->assertSame(3072.0, $this->currentReport()['memory']['limit_mb']);

        // The example moves its bootstrap folder, where config:cache looks for a fresh app.
        $this->app->folder->write(['app.php' => "<?php return require '{$release}/bootstrap/app.php';"]);
        $this->current('config:cache')->mustRun();
        $this->assertSame(3072.0, $this->currentReport()['memory']['limit_mb']);

        $this->start($this->current('queue:work', 'database'));
        $this->awaitWorker();
        file_put_contents("{$release}/.env", "not a variable\n");
        $this->assertSame(3072.0, $this->currentReport()['memory']['limit_mb'], "The worker's own limit");
    }

    public function test_the_last_releases_workers_are_still_shown(): void
    {
        $this->deploy('1');
        $this->start($this->current('queue:work', 'database'));
        $silent = $this->current('queue:work', 'database', '--queue=silent');
        $this->start($silent->setEnv(['PHP_INI_SCAN_DIR' => getenv('PHP_INI_SCAN_DIR')] + $silent->getEnv()));
        $this->awaitWorker();
        $this->deploy('2');

        $workers = array_column($this->currentReport()['workers'], 'count', 'workload');
        $this->assertSame(['database:default' => 1, 'database:silent' => 1], $workers);
    }

    private function deploy(string $name): string
    {
        $files = new Filesystem();
        $release = "{$this->app->folder->path}/releases/{$name}";
        $files->copyDirectory(ExampleApp::PATH, $release);
        $files->copyDirectory(ExampleApp::PATH . '/../manager', "{$release}/../manager");
        $files->delete("{$this->app->folder->path}/current");
        symlink($release, "{$this->app->folder->path}/current");

        return $release;
    }

    private function current(string ...$arguments): Process
    {
        $env = ['EXAMPLE_INCLUDE' => ''] + $this->app->artisan([])->getEnv();

        return new Process([PHP_BINARY, "{$this->app->folder->path}/current/artisan", ...$arguments], env: $env);
    }

    private function currentReport(): array
    {
        return json_decode($this->current('queue:capacity', '--json')->mustRun()->getOutput(), true);
    }

    private function awaitWorker(): void
    {
        $deadline = time() + 60;
        while (array_sum(array_column($this->currentReport()['workers'], 'idle')) === 0) {
            $this->assertLessThan($deadline, time());
        }
    }
}
