<?php

declare(strict_types=1);

namespace Tests\Support;

use App\Journal;
use Symfony\Component\Process\Process;

/** One copy of examples/laravel's state: its own storage, log and shared record. Every process has the extension. */
final readonly class ExampleApp
{
    public const PATH = __DIR__ . '/../../examples/laravel';

    public Folder $folder;
    public Journal $journal;

    /** @var array<string, string|int> */
    private array $env;

    /**
     * @param array<string, string|int> $env such as EXAMPLE_REDIS_PORT and EXAMPLE_INCLUDE
     * @param array<string, string|int> $ini such as queue_autoscale.root
     */
    public function __construct(array $env = [], array $ini = [])
    {
        require_once self::PATH . '/bootstrap/autoload.php';

        $this->folder = new Folder();
        $this->folder->write(['log' => '']);
        $this->journal = new Journal($this->folder->path);
        $this->env = [
            ...Php::environment($this->folder, $ini),
            'EXAMPLE_STORAGE' => $this->folder->path,
            'EXAMPLE_LOG' => "{$this->folder->path}/log",
            ...$env,
        ];
    }

    /** Not yet started. */
    public function artisan(array $arguments, array $env = []): Process
    {
        $command = [PHP_BINARY, self::PATH . '/artisan', ...$arguments];

        return new Process($command, env: [...$this->env, ...$env], timeout: 300);
    }

    /** The class is one in App\Jobs, or the full name of any whose constructor takes MB and milliseconds. */
    public function push(string $class, int $jobs = 1, int $mb = 1, int $ms = 0, string $queue = 'default'): void
    {
        $this->artisan([
            'example:push',
            $class,
            "--jobs={$jobs}",
            "--mb={$mb}",
            "--ms={$ms}",
            "--queue={$queue}",
        ])->mustRun();
    }

    public function log(): string
    {
        return file_get_contents("{$this->folder->path}/log");
    }
}
