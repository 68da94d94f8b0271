<?php

declare(strict_types=1);

namespace Tests\Faults;

use PHPUnit\Framework\Assert;
use Symfony\Component\Process\Process;
use Tests\Support\Folder;

/** One PHP process with the extension and OPcache, which serves request after request on a Unix socket. */
final readonly class FastCgiServer
{
    private Folder $folder;
    private string $socket;
    private Process $process;

    /**
     * @param 'fpm'|'cgi' $sapi
     * @param array<string, string> $ini
     */
    public function __construct(string $sapi, array $ini)
    {
        $this->folder = new Folder();
        $this->socket = "{$this->folder->path}/socket";
        $command = [...$this->command($sapi), '-n', '-d', 'extension=' . getenv('QUEUE_AUTOSCALE_EXTENSION')];
        if (PHP_VERSION_ID < 80_500) {
            array_push($command, '-d', 'zend_extension=opcache');
        }
        foreach ($ini as $name => $value) {
            array_push($command, '-d', "{$name}={$value}");
        }
        $this->process = new Process($command);
        $this->process->start();
        while (!file_exists($this->socket)) {
            Assert::assertTrue($this->process->isRunning(), $this->process->getErrorOutput());
            $this->process->checkTimeout();
            usleep(20_000);
        }
    }

    public function __destruct()
    {
        $this->process->stop();
    }

    /** @return array<string, mixed> The JSON that the script printed. */
    public function request(string $script, string $query): array
    {
        $client = new Process(['cgi-fcgi', '-bind', '-connect', $this->socket], env: [
            'REQUEST_METHOD' => 'GET',
            'SCRIPT_FILENAME' => $script,
            'QUERY_STRING' => $query,
        ]);
        $client->run();
        $body = explode("\r\n\r\n", $client->getOutput(), 2)[1] ?? '';
        Assert::assertJson($body, $body . $client->getErrorOutput() . $this->process->getErrorOutput());

        return json_decode($body, true);
    }

    /** @return list<string> */
    private function command(string $sapi): array
    {
        // Debian puts the version in each name.
        $name = str_replace('php', "php-{$sapi}", basename(PHP_BINARY));
        $binary = dirname(PHP_BINARY, 2) . ($sapi === 'fpm' ? '/sbin/' : '/bin/') . $name;
        if (!is_executable($binary)) {
            Assert::markTestSkipped("This PHP has no {$name}.");
        }
        if ($sapi === 'cgi') {
            return [$binary, '-b', $this->socket];
        }
        $this->folder->write([
            'fpm.conf' => "[global]\nerror_log=/dev/null\n[apps]\nlisten={$this->socket}\npm=static\npm.max_children=1\n",
        ]);

        return [
            $binary,
            '--nodaemonize',
            '--force-stderr',
            '--allow-to-run-as-root',
            '-y',
            "{$this->folder->path}/fpm.conf",
        ];
    }
}
