<?php

declare(strict_types=1);

namespace QueueAutoscale\Tests\Kernel;

use Closure;
use RuntimeException;

/** One run of a manager in a fresh cgroup, seen from outside it. The manager gets a copy of this object. */
final class Trial
{
    public readonly Cgroup $cgroup;

    public readonly string $jobLog;

    public readonly Trace $trace;

    private readonly string $folder;

    private readonly int $earlierKills;

    public function __construct(
        public readonly Guest $guest,
        private readonly string $name,
        public readonly Settings $settings,
        public readonly ?int $fixedWorkers = null,
    ) {
        $this->cgroup = new Cgroup($name, $settings);
        $this->folder = "/run/{$name}";
        $this->jobLog = "{$this->folder}/jobs";
        $this->trace = new Trace("{$this->folder}/trace.csv");
        $this->earlierKills = Guest::kills();
        mkdir($this->folder);
        touch($this->jobLog);
        file_put_contents("{$this->folder}/trial", serialize($this));
    }

    public function run(?Closure $meanwhile = null): Outcome
    {
        $neighbours = [];
        while (count($neighbours) < $this->settings->count('busy-cores')) {
            $neighbours[] = new Process([$this->guest->standIn, 'spin']);
        }

        try {
            $manager = $this->startManager();
            $meanwhile?->__invoke();
            $status = $this->restartWhenKilled($manager);
            [$jobs, $kills] = [$this->jobs(), $this->kills()];
        } finally {
            $this->cgroup->killAll();
            array_walk($neighbours, static fn(Process $neighbour) => $neighbour->kill());
        }

        $log = file_get_contents("{$this->folder}/log");
        if ($status !== 0) {
            throw new RuntimeException("The manager ended with status {$status}: {$log}");
        }
        copy($this->trace->file, "{$this->guest->work}/traces/{$this->name}.csv");

        return new Outcome($jobs, $kills, $this->trace->cycles(), $log);
    }

    /** Time runs from the first manager's first cycle, so PHP's start-up does not count but a restart does. */
    public function startClock(): void
    {
        if (!is_link("{$this->folder}/started")) {
            // A link appears together with its content, so a reader never finds it empty.
            symlink((string) Guest::clock(), "{$this->folder}/started");
        }
    }

    public function seconds(): float
    {
        return Guest::clock() - (float) readlink("{$this->folder}/started");
    }

    public function sleepUntil(float $seconds): void
    {
        usleep((int) max(($seconds - $this->seconds()) * 1e6, 0));
    }

    public function jobs(): int
    {
        return count(file($this->jobLog));
    }

    public function kills(): int
    {
        return Guest::kills() - $this->earlierKills;
    }

    /** Runs a process that is no worker and wants more than the limit. As the largest, it is the one killed. */
    public function exceedLimit(): void
    {
        $hold = [$this->guest->standIn, 'hold', "--mb={$this->settings->text('limit-mb')}", '--seconds=0'];
        (new Process($this->cgroup->wrap($hold)))->wait();
    }

    private function startManager(): Process
    {
        $manager = new Process($this->cgroup->wrap([
            PHP_BINARY,
            ...($this->settings->text('bootstrap') === '' ? ['-n', "-dextension={$this->guest->extension}"] : []),
            dirname(__DIR__) . '/manager.php',
            'queue:autoscale',
            "{$this->folder}/trial",
        ]), "{$this->folder}/log");

        while (!is_link("{$this->folder}/started") && $manager->isRunning()) {
            usleep(50_000);
        }

        return $manager;
    }

    /** As the kubelet does, without its back-off. */
    private function restartWhenKilled(Process $manager): int
    {
        while (($status = $manager->wait()) === (128 + Process::SIGKILL)) {
            $this->cgroup->killAll();
            $manager = $this->startManager();
        }

        return $status;
    }
}
