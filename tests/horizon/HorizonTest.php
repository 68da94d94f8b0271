<?php

declare(strict_types=1);

namespace Tests\Horizon;

use PHPUnit\Framework\Attributes\TestWith;
use Tests\Support\SupervisorTestCase;

final class HorizonTest extends SupervisorTestCase
{
    #[TestWith(['simple'])]
    #[TestWith(['auto'])]
    public function test_batches_of_heavy_jobs_among_light_ones_stay_under_the_limit(string $balance): void
    {
        foreach (range(1, 2) as $_) {
            $this->app->push('SendEmail', jobs: 80, ms: 1000);
            $this->app->push('RenderReport', jobs: 10, mb: 230, ms: 2000);
        }

        $this->supervise(['horizon'], ['TEST_BALANCE' => $balance]);
        $this->awaitJobs(180);

        // More workers than could all run a heavy job.
        $this->assertGreaterThan(4, collect($this->finished())->unique('pid')->count());
        $this->assertPeakFitsTheLimit(atLeastMb: 2 * 230);
        $this->assertEachJobRanOnce(180);
    }

    protected function package(): string
    {
        return 'laravel/horizon';
    }

    protected function settings(): string
    {
        return __DIR__ . '/app.php';
    }
}
