<?php

declare(strict_types=1);

namespace QueueAutoscale\Tests\Kernel;

use Closure;
use Example\Process;
use RuntimeException;

/** A trial's supervisor, seen from outside its cgroup. While we wait, a killed one is restarted. */
final class Container
{
    private const PATIENCE_SECONDS = 90;

    private Process $supervisor;

    public function __construct(
        private readonly Trial $trial,
    ) {}

    /** @param array<string, int> $workers By queue. */
    public function start(array $workers): void
    {
        $this->trial->want($workers);
        $this->startSupervisor();
        $this->await('the supervisor to start', $this->trial->hasStarted(...));
    }

    /** Lets the workers finish their jobs. */
    public function stop(): void
    {
        $this->trial->want([]);
        $this->await('the workers to stop', fn(): bool => !$this->supervisor->isRunning());
    }

    public function runUntil(float $seconds): void
    {
        while ($this->trial->seconds() < $seconds) {
            $this->keepRunning();
            $this->trial->sleepUntil(min($seconds, $this->trial->seconds() + 0.2));
        }
    }

    /** @param Closure(): bool $done */
    public function await(string $what, Closure $done): void
    {
        $deadline = microtime(true) + self::PATIENCE_SECONDS;
        while (!$done()) {
            if (microtime(true) > $deadline) {
                throw new RuntimeException("{$this->trial->name} gave up waiting for {$what}");
            }
            $this->keepRunning();
            usleep(200_000);
        }
    }

    /**
     * Runs another process in the cgroup, to its end.
     *
     * @param list<string> $command
     */
    public function execute(array $command, string $output): void
    {
        $this->spawn($command, $output)->wait();
    }

    /** As the kubelet does, without its back-off: the cgroup is new, and /dev/shm stays. */
    private function keepRunning(): void
    {
        if ($this->supervisor->isRunning() || $this->trial->demand() === []) {
            return;
        }
        $status = $this->supervisor->wait();
        if ($status !== (128 + Process::SIGKILL)) {
            throw new RuntimeException(
                "The supervisor ended with status {$status}: "
                    . file_get_contents("{$this->trial->folder}/supervisor.log"),
            );
        }
        $this->trial->cgroup->renew();
        $this->startSupervisor();
    }

    private function startSupervisor(): void
    {
        $command = [PHP_BINARY, dirname(__DIR__) . '/supervise.php', "{$this->trial->folder}/trial"];
        // The argument by which the package's manager is known.
        $name = $this->trial->mode === Mode::Manager ? ['queue:autoscale'] : [];
        $this->supervisor = $this->spawn([...$command, ...$name], 'supervisor.log');
    }

    /** @param list<string> $command */
    private function spawn(array $command, string $output): Process
    {
        $file = "{$this->trial->folder}/{$output}";
        $extended = $this->trial->mode !== Mode::HandSized && $this->trial->settings->text('bootstrap') === '';

        return new Process(
            $this->trial->cgroup->wrap($command),
            [1 => $file, 2 => $file],
            [
                ...Laravel::environment($this->trial->folder),
                'PHP_INI_SCAN_DIR' => $extended ? Guest::INI_WITH_EXTENSION : Guest::INI,
            ],
        );
    }
}
