<?php

declare(strict_types=1);

namespace QueueAutoscale\Tests\Kernel;

use App\Jobs\SendEmail;
use Example\Process;
use Illuminate\Contracts\Console\Kernel;
use Redis;
use RuntimeException;

/** The example app in the guest, with its queues on a Redis that is outside every limit. */
final class Laravel
{
    private const APP = __DIR__ . '/../../../examples/laravel';

    private const REDIS_PORT = 6379;

    private readonly Redis $redis;

    public function __construct()
    {
        Guest::refuseOutside();
        require_once getenv('LARAVEL_AUTOLOAD');

        $port = (string) self::REDIS_PORT;
        $server = new Process(['redis-server', '--bind', '127.0.0.1', '--port', $port, '--save', ''], [
            1 => '/run/redis.log',
        ]);
        while (!str_contains(file_get_contents('/run/redis.log'), 'Ready to accept')) {
            $server->isRunning() ? usleep(100_000) : throw new RuntimeException(file_get_contents('/run/redis.log'));
        }
        $this->redis = new Redis();
        $this->redis->connect('127.0.0.1', self::REDIS_PORT);
        $this->warmUp();
    }

    /**
     * @param list<string> $arguments
     * @return list<string>
     */
    public static function artisan(array $arguments): array
    {
        return [PHP_BINARY, realpath(self::APP . '/artisan'), ...$arguments];
    }

    /** @return array<string, string> */
    public static function environment(string $storage): array
    {
        return [
            'EXAMPLE_STORAGE' => $storage,
            'EXAMPLE_LOG' => "{$storage}/app.log",
            'EXAMPLE_REDIS_PORT' => (string) self::REDIS_PORT,
            'EXAMPLE_INCLUDE' => dirname(__DIR__) . '/app.php',
            // Without these, Symfony runs stty to ask.
            'COLUMNS' => '80',
            'LINES' => '25',
        ];
    }

    /** Makes this process one of the app's, with its settings and its log. */
    public static function boot(): void
    {
        require_once getenv('LARAVEL_AUTOLOAD');
        (require self::APP . '/bootstrap/app.php')->make(Kernel::class)->bootstrap();
    }

    /**
     * Writes Laravel's payloads in one command: under emulation, dispatching each would outlast a trial.
     *
     * @param list<object> $jobs
     * @return list<string> Their ids.
     */
    public function push(array $jobs, string $queue = 'default'): array
    {
        $payloads = [];
        foreach ($jobs as $job) {
            $id = vsprintf('%s%s-%s-%s-%s-%s%s%s', str_split(bin2hex(random_bytes(16)), 4));
            $payloads[$id] = json_encode([
                'uuid' => $id,
                'id' => $id,
                'attempts' => 0,
                'displayName' => $job::class,
                'job' => 'Illuminate\Queue\CallQueuedHandler@call',
                'timeout' => $job->timeout ?? null,
                'data' => ['commandName' => $job::class, 'command' => serialize($job)],
            ]);
        }
        $this->redis->rPush("queues:{$queue}", ...array_values($payloads));

        return array_keys($payloads);
    }

    /** @return list<string> The ids of the jobs that no worker has taken. */
    public function untaken(): array
    {
        return array_column(array_map(json_decode(...), $this->redis->lRange('queues:default', 0, -1)), 'uuid');
    }

    public function clear(): void
    {
        $this->redis->flushAll();
    }

    /** Fills OPcache's file cache and the page cache, so that no trial pays for either. */
    private function warmUp(): void
    {
        foreach ([Guest::INI, Guest::INI_WITH_EXTENSION] as $ini) {
            $this->push([new SendEmail(1, 0)]);
            $env = [...self::environment('/run/warm-up'), 'PHP_INI_SCAN_DIR' => $ini];
            $worker = new Process(
                self::artisan(['queue:work', '--stop-when-empty', '--sleep=0']),
                [1 => '/run/warm-up.log'],
                $env,
            );
            if ($worker->wait() !== 0) {
                throw new RuntimeException('A worker cannot run: ' . file_get_contents('/run/warm-up.log'));
            }
        }
    }
}
