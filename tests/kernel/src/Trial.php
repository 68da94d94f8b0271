<?php

declare(strict_types=1);

namespace QueueAutoscale\Tests\Kernel;

use App\Journal;
use Closure;
use Example\Process;

/** One run of a pool in a fresh cgroup, and the files that its processes share. The supervisor gets a copy. */
final class Trial
{
    public readonly string $name;

    public readonly string $folder;

    public readonly Cgroup $cgroup;

    public readonly Journal $journal;

    public readonly Trace $trace;

    private readonly int $earlierKills;

    public function __construct(
        public readonly Guest $guest,
        string $case,
        public readonly Settings $settings,
        public readonly Mode $mode,
    ) {
        $this->name = "{$case}.{$mode->value}";
        $this->folder = "/run/{$this->name}";
        $this->cgroup = new Cgroup($this->name, $settings);
        $this->journal = new Journal($this->folder);
        $this->trace = new Trace("{$this->folder}/cycles.csv");
        $this->earlierKills = Guest::kills();
        mkdir($this->folder);
        array_map(fn(string $file) => touch("{$this->folder}/{$file}"), ['finished.jsonl', 'exits.txt', 'app.log']);
        file_put_contents("{$this->folder}/trial", serialize($this));
    }

    public function runsLaravel(): bool
    {
        return $this->settings->text('workers') === 'laravel';
    }

    /**
     * Starts the supervisor, plays the script, prints the result and keeps the traces.
     *
     * @param Closure(Container): int $script Returns the number of jobs that count.
     */
    public function run(Closure $script): Outcome
    {
        Guest::forgetRecords();
        $neighbours = [];
        while (count($neighbours) < $this->settings->count('busy-cores')) {
            $neighbours[] = new Process([Guest::STAND_IN, 'spin']);
        }

        try {
            $jobs = $script(new Container($this));
            $outcome = new Outcome(
                $jobs,
                $this->kills(),
                $this->cgroup->peakMb(),
                count(file("{$this->folder}/exits.txt")),
                $this->trace->cycles(),
            );
        } finally {
            $this->cgroup->killAll();
            array_walk($neighbours, static fn(Process $neighbour) => $neighbour->signal(Process::SIGKILL));
            $this->guest->keep($this->name, glob("{$this->folder}/*.{csv,jsonl,log,txt}", GLOB_BRACE));
        }
        printf("     %-27s %s\n", $this->name, $outcome);

        return $outcome;
    }

    /** @param array<string, int> $workers By queue. With no queue the supervisor stops its workers and ends. */
    public function want(array $workers): void
    {
        file_put_contents("{$this->folder}/demand.new", json_encode($workers));
        rename("{$this->folder}/demand.new", "{$this->folder}/demand");
    }

    /** @return array<string, int> */
    public function demand(): array
    {
        return json_decode(file_get_contents("{$this->folder}/demand"), associative: true);
    }

    /** Time runs from the first supervisor's first cycle, so PHP's start-up does not count but a restart does. */
    public function startClock(): void
    {
        if (!$this->hasStarted()) {
            // A link appears together with its content, so a reader never finds it empty.
            symlink((string) microtime(true), "{$this->folder}/started");
        }
    }

    public function hasStarted(): bool
    {
        return is_link("{$this->folder}/started");
    }

    public function seconds(): float
    {
        return microtime(true) - (float) readlink("{$this->folder}/started");
    }

    public function sleepUntil(float $seconds): void
    {
        usleep((int) max(($seconds - $this->seconds()) * 1e6, 0));
    }

    public function kills(): int
    {
        return Guest::kills() - $this->earlierKills;
    }

    public function noteExit(int $pid, int $status): void
    {
        $line = sprintf("%.1f s: worker %d ended with status %d\n", $this->seconds(), $pid, $status);
        file_put_contents("{$this->folder}/exits.txt", $line, FILE_APPEND);
    }
}
