<?php

declare(strict_types=1);

namespace Tests\Laravel;

use Symfony\Component\Process\Process;
use Tests\Support\Php;

use function QueueAutoscale\status;

final class StubsTest extends OperatorTestCase
{
    public function test_the_stubs_declare_what_reflection_finds_in_the_extension(): void
    {
        $script = ['-n', __DIR__ . '/stubs/signatures.php'];
        $real = Php::process($script)->mustRun()->getOutput();

        $this->assertSame($real, (new Process([PHP_BINARY, ...$script]))->mustRun()->getOutput());
        foreach (['QueueAutoscale\explain(', 'Native\OomHold::ceiling', 'OomBackoff::observe', '::Fuse'] as $member) {
            $this->assertStringContainsString($member, $real);
        }
    }

    public function test_the_array_shapes_have_the_keys_that_the_functions_return(): void
    {
        // A job, a worker, a manager and a finding, so that nothing is empty.
        $env = ['QUEUE_AUTOSCALE_OOM_BACKOFF_SECONDS' => 'lots'];
        $this->app->push('SendEmail');
        $this->startWorker();
        $this->start($this->app->artisan(['queue:autoscale', '--stay']));
        $this->reportOnce(static fn($report) => $report['manager'] && $report['jobs'] && $report['workers']);
        $reports = ['status' => status(), 'explain' => $this->report($env)];
        // Its keys are class names, so it has no shape.
        $reports['status']['classes'] = [];
        $stub = file_get_contents(__DIR__ . '/../../stubs/api.php');

        preg_match_all('/@return (.+?)\nfunction (\w+)/s', $stub, $shapes);
        $declared = array_map(static fn($shape) => str($shape)->matchAll('/(\w+):/')->all(), $shapes[1]);

        $this->assertSame(array_map($this->keys(...), $reports), array_combine($shapes[2], $declared));
    }

    /** In the order of a shape: each key, and then those under it. A list's first item stands for them all. */
    private function keys(mixed $value): array
    {
        if (!is_array($value) || $value === []) {
            return [];
        }

        return array_is_list($value)
            ? $this->keys($value[0])
            : collect($value)->flatMap(fn($item, $key) => [$key, ...$this->keys($item)])->all();
    }
}
