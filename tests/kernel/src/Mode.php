<?php

declare(strict_types=1);

namespace QueueAutoscale\Tests\Kernel;

/** What keeps a trial's workers running. */
enum Mode: string
{
    /** The stand-in manager. It has the extension, as its Laravel workers do. */
    case Manager = 'manager';

    /** A fixed number of workers with the extension, each restarted when it ends. */
    case Loop = 'loop';

    /** The same loop, with no extension anywhere. */
    case HandSized = 'hand-sized';
}
