<?php

declare(strict_types=1);

namespace Tests\Faults;

use PHPUnit\Framework\Attributes\DataProvider;
use PHPUnit\Framework\TestCase;
use Tests\Support\Container;

final class WebServerTest extends TestCase
{
    private const APPS = [
        'none' => ['active' => true, 'parent' => 'extension', 'factor' => 'enum', 'workers' => 3],
        '4.4.1.0' => ['active' => true, 'parent' => 'extension', 'factor' => 'enum', 'workers' => 3],
        '3.11.1.0' => ['active' => true, 'parent' => 'extension', 'factor' => 'string', 'workers' => 3],
        '5.0.0.0' => ['active' => false, 'parent' => 'package'],
    ];

    private Container $container;

    protected function setUp(): void
    {
        $this->container = new Container(limitMb: 1000, usedMb: 550, cores: 16);
    }

    public static function servers(): array
    {
        return ['PHP-FPM' => ['fpm'], 'php-cgi' => ['cgi']];
    }

    #[DataProvider('servers')]
    public function test_one_process_serves_apps_with_and_without_the_package_in_turn(string $sapi): void
    {
        foreach (['off', 'tracing', 'function'] as $jit) {
            $this->assertServes(self::APPS, $this->server($sapi, ['opcache.jit' => $jit]), $jit);
        }
    }

    #[DataProvider('servers')]
    public function test_preloading_does_not_keep_our_classes_or_their_subclasses(string $sapi): void
    {
        $this->assertServes(self::APPS, $this->server($sapi, [
            'opcache.preload' => __DIR__ . '/scripts/preload-app.php',
        ]));
    }

    #[DataProvider('servers')]
    public function test_a_preloaded_class_of_the_package_stays_and_status_says_why(string $sapi): void
    {
        $server = $this->server($sapi, ['opcache.preload' => __DIR__ . '/scripts/preload-package.php']);

        $this->assertServes(['4.4.1.0' => ['active' => false, 'parent' => 'package']], $server);
        self::assertStringContainsString('preloading', $this->request($server, 'app=4.4.1.0')['reason']);
    }

    #[DataProvider('servers')]
    public function test_a_request_that_dies_mid_call_does_not_harm_the_next(string $sapi): void
    {
        $server = $this->server($sapi, []);
        $pid = $this->request($server, 'app=none')['pid'];

        self::assertStringContainsString('memory size', $this->request($server, 'app=none&exhaust=1')['error']);
        self::assertSame($pid, $this->assertServes(self::APPS, $server));
    }

    /** @return int The pid that served them all. */
    private function assertServes(array $apps, FastCgiServer $server, string $jit = 'tracing'): int
    {
        $pids = [];
        for ($round = 0; $round < 3; $round++) {
            foreach ($apps as $app => $expected) {
                $reply = $this->request($server, "app={$app}");
                self::assertSame($expected, $reply['sizing'], "The app with version {$app}, in round {$round}");
                self::assertSame([true, $jit !== 'off'], [$reply['cached'], $reply['jit']]);
                self::assertSame((int) $expected['active'], $reply['warnings']);
                $pids[$reply['pid']] = true;
            }
        }
        self::assertCount(1, $pids, 'The process was replaced, so it crashed.');

        return array_key_first($pids);
    }

    private function request(FastCgiServer $server, string $query): array
    {
        return $server->request(__DIR__ . '/scripts/request.php', $query);
    }

    private function server(string $sapi, array $ini): FastCgiServer
    {
        return new FastCgiServer($sapi, [
            'queue_autoscale.root' => $this->container->root,
            'cgi.force_redirect' => '0',
            'display_errors' => '0',
            'opcache.file_update_protection' => '0',
            'opcache.preload_user' => posix_getpwuid(posix_geteuid())['name'],
            'opcache.jit_buffer_size' => '16M',
            'opcache.jit' => 'tracing',
            ...$ini,
        ]);
    }
}
