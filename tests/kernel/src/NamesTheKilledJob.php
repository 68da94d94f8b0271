<?php

declare(strict_types=1);

namespace QueueAutoscale\Tests\Kernel;

/** A job, or its child, is larger than the limit. The log gets one warning that names the job. */
final class NamesTheKilledJob extends LaravelCheck
{
    public function run(Guest $guest, string $name): Verdict
    {
        $laravel = $guest->laravel();
        $messages = [];
        $expectations = [];
        foreach ($this->modes() as $mode) {
            $trial = new Trial($guest, $name, $this->settings, $mode);
            $job = (new Workload($this->settings))->heavyJob(1000);
            $id = null;
            $outcome = $trial->run(static function (Container $container) use ($trial, $laravel, $job, &$id): int {
                $laravel->clear();
                $container->start(['default' => 1]);
                [$id] = $laravel->push([$job]);
                $container->await('the kill', static fn(): bool => $trial->kills() > 0);

                return Aftermath::recover($trial, $container);
            });

            $inChild = $job instanceof Jobs\RunsChild;
            $lines = Aftermath::lines($trial, $inChild ? 'child' : 'OOM-killed');
            $named = array_values(array_filter(
                $lines,
                static fn(array $line): bool => isset($line['context']['class']),
            ));
            $context = $named[0]['context'] ?? [];
            $messages[] = $named[0]['message'] ?? 'no line';

            $under = "under the {$mode->value}";
            $expectations += [
                "one warning that names a class {$under}" => array_column($named, 'level_name') === ['WARNING'],
                "the job's class {$under}" => ($context['class'] ?? null) === $job::class,
                ...(
                    $inChild
                        ? ["a worker that lives on {$under}" => $outcome->exits === 0]
                        : $this->ofWorker($context, $id, $outcome, $under)
                ),
            ];
        }

        return new Verdict($messages[0], $expectations);
    }

    /**
     * @param array<string, mixed> $context
     * @return array<string, bool>
     */
    private function ofWorker(array $context, string $id, Outcome $outcome, string $under): array
    {
        $heldMb = $context['held_mb'] ?? 0;
        $wholeGroup = $this->settings->count('oom-group') === 1;

        return [
            "the job's id {$under}" => ($context['job_id'] ?? null) === $id,
            "a size above zero that fits the limit {$under}" =>
                $heldMb > 0 && $heldMb <= $this->settings->number('limit-mb'),
            ($wholeGroup ? 'a kill of the whole cgroup' : 'a kill of the worker alone') . " {$under}" =>
                $outcome->kills > 1 === $wholeGroup,
        ];
    }
}
