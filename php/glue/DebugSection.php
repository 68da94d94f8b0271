<?php

declare(strict_types=1);

namespace QueueAutoscale\Glue;

use Symfony\Component\Console\Input\InputInterface;
use Symfony\Component\Console\Output\OutputInterface;

use function QueueAutoscale\status;

/**
 * The capacity section of `queue:autoscale:debug`.
 *
 * @internal
 */
final class DebugSection
{
    public static function print(InputInterface $input, OutputInterface $output): void
    {
        $output->writeln(['', '<info>=== Capacity (queue_autoscale) ===</info>']);
        $status = status();
        if (!$status['active']) {
            $output->writeln("Not in use: {$status['reason']}", OutputInterface::OUTPUT_RAW);

            return;
        }
        $option = static function (string $name) use ($input): ?string {
            $value = $input->getOption($name);

            return \is_string($value) && $value !== '' ? $value : null;
        };
        Page::draw(Explanation::report($option('connection'), $option('queue') ?? 'default')->debugPage(), $output);
    }
}
