<?php

declare(strict_types=1);

namespace QueueAutoscale\Glue;

use Exception;
use Illuminate\Console\Application as Artisan;
use Illuminate\Console\Command;
use QueueAutoscale\Native\Report;
use Symfony\Component\Console\Attribute\AsCommand;
use Symfony\Component\Console\Output\OutputInterface;

use function QueueAutoscale\status;

/** @internal */
#[AsCommand(name: 'queue:capacity')]
final class CapacityCommand extends Command
{
    /** @var string */
    protected $signature = 'queue:capacity
        {--json : Print the whole report as JSON}
        {--prometheus : Print it in the text format of Prometheus}
        {--check : Exit with 1 if a finding needs action now}
        {--forget= : Drop what was learned of this job class}';

    /** @var string */
    protected $description = 'Show the memory limit, the workers and the job classes that take the memory';

    /** Artisan makes it only when it is asked for. This runs first, so an app's command of the same name replaces it. */
    public static function register(): void
    {
        Artisan::starting(static fn(Artisan $artisan): mixed => $artisan->resolve(self::class));
    }

    public function handle(): int
    {
        $output = $this->getOutput();
        if ($this->input->hasParameterOption('--forget')) {
            return $this->forget((new Details($this->options()))->text('forget') ?? '', $output);
        }
        $report = Explanation::report();
        match (true) {
            $this->option('json') === true => $output->writeln($report->json(), OutputInterface::OUTPUT_RAW),
            $this->option('prometheus') === true => $output->write($report->prometheus(), false, OutputInterface::OUTPUT_RAW),
            default => self::show($report, $output),
        };

        return $this->option('check') === true && $report->needsAction() ? self::FAILURE : self::SUCCESS;
    }

    private static function show(Report $report, OutputInterface $output): void
    {
        $status = status();
        if (!$status['active']) {
            $lines = \wordwrap("The package sizes the pool itself: {$status['reason']}.\n", 80, cut_long_words: true);
            Page::line([['comment', $lines]], $output);
        }
        Page::draw($report->capacityPage(), $output);
    }

    private function forget(string $class, OutputInterface $output): int
    {
        try {
            $name = Report::forget($this->getLaravel()->basePath(), $class);
        } catch (Exception $refusal) {
            Page::line([['error', $refusal->getMessage()]], $output);

            return self::FAILURE;
        }
        Page::line([['info', "Forgot {$name}. Its next run is measured afresh."]], $output);

        return self::SUCCESS;
    }
}
