<?php

declare(strict_types=1);

namespace Tests\Admission;

use PHPUnit\Framework\Attributes\TestWith;

final class PeaksTest extends AdmissionTestCase
{
    #[TestWith(['RenderReport'], 'a string')]
    #[TestWith(['Rows'], 'rows of arrays')]
    #[TestWith(['Tree'], 'a DOM tree')]
    #[TestWith(['ConvertVideo'], 'a child')]
    #[TestWith(['Forks'], 'forks')]
    public function test_a_peak_is_recorded_within_a_tenth_however_often_a_worker_runs_it(string $class): void
    {
        $this->app->push($class, jobs: 2, mb: 120, ms: 600);
        $this->workOff();
        [$job] = json_decode($this->app->artisan(['queue:capacity', '--json'])->mustRun()->getOutput())->jobs;

        self::assertSame(["App\\Jobs\\{$class}", 2], [$job->class, $job->runs]);
        self::assertEqualsWithDelta(120, $job->peak_mb, 12);
        self::assertEqualsWithDelta(120, $job->typical_mb, 12);
    }
}
