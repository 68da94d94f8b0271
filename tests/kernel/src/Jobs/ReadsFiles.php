<?php

declare(strict_types=1);

namespace QueueAutoscale\Tests\Kernel\Jobs;

use App\Jobs\Job;
use QueueAutoscale\Tests\Kernel\Guest;

/** Reads each megabyte twice, which moves it to the page cache's active list. */
final class ReadsFiles extends Job
{
    protected function work(): void
    {
        $file = fopen(Guest::CACHED_FILE, 'r');
        stream_set_read_buffer($file, 0);
        for ($read = 0; $read < (2 * $this->mb); $read++) {
            fseek($file, intdiv($read, 2) << 20);
            fread($file, 1 << 20);
        }
    }
}
