<?php

declare(strict_types=1);

namespace QueueAutoscale\Tests\Kernel;

use App\Jobs\SendEmail;

/** Lets a pool recover from a death, and reads what the app's log then says of it. */
final class Aftermath
{
    /** Waits until a later worker has done some jobs, over several of a manager's cycles. Returns how many. */
    public static function recover(Trial $trial, Container $container): int
    {
        $ids = $trial->guest->laravel()->push(array_fill(0, 4, new SendEmail(1, 1000)));
        $finished = static fn(): array => array_column($trial->journal->read('finished'), 'id');
        $container->await('the later jobs', static fn(): bool => array_diff($ids, $finished()) === []);
        $container->stop();

        return count($ids);
    }

    /** @return list<array{message: string, context: array<string, mixed>, level_name: string}> */
    public static function lines(Trial $trial, string $word): array
    {
        $lines = array_map(static fn(string $line): array => json_decode(
            $line,
            associative: true,
        ), file("{$trial->folder}/app.log"));

        return array_values(array_filter($lines, static fn(array $line): bool => str_contains(
            $line['message'],
            $word,
        )));
    }
}
