<?php

declare(strict_types=1);

namespace Tests\Admission;

use PHPUnit\Framework\Attributes\TestWith;

/** Jobs that do unusual things. */
final class JobsTest extends AdmissionTestCase
{
    #[TestWith(['ForkExits', 0, ['ForkExits', 'RenderReport']])]
    #[TestWith(['ForkReturns', 0, ['ForkReturns', 'RenderReport', 'ForkReturns']])]
    #[TestWith(['NestsAndHolds', 0, ['SendEmail', 'NestsAndHolds', 'RenderReport']])]
    #[TestWith(['Throws', 0, ['RenderReport']])]
    #[TestWith(['TimesOut', 137, []])]
    #[TestWith(['HitsMemoryLimit', 255, []])]
    #[TestWith(['Exits', 3, []])]
    public function test_a_job_ends_as_it_does_without_admission(string $class, int $status, array $finished): void
    {
        $with = $this->outcomeOf($class);
        $this->open('database', ['queue_autoscale.admission' => 0]);

        self::assertSame($this->outcomeOf($class), $with);
        self::assertSame([$status, $finished], [$with['status'], $with['finished']]);
    }

    #[TestWith(['NestsAndHolds'])]
    #[TestWith(['ForkExits'])]
    public function test_a_claim_outlasts_a_nested_job_or_a_fork(string $class): void
    {
        $occupant = $this->occupy($class);
        $this->await('that ends', fn() => $this->finished() || str_contains($occupant->getOutput(), 'fork ended'));
        $this->app->push('RenderReport');

        $this->assertTakesNoJob($this->work());
    }

    private function outcomeOf(string $class): array
    {
        $this->release();
        $this->app->push($class);
        $this->app->push('RenderReport');
        $worker = $this->work('--stop-when-empty');

        return [
            'status' => $this->exitOf($worker),
            'started' => $this->started(),
            'finished' => $this->finished(),
            'attempts' => $this->select('select attempts from jobs order by id'),
            'failed' => $this->select('select count(*) from failed_jobs'),
            'said' => preg_match_all('/RUNNING|DONE|FAIL|fork ended with \d+/', $worker->getOutput(), $said) ? $said : [],
            'log lines' => preg_match_all('/^\[\d{4}-/m', $this->app->log()),
        ];
    }
}
