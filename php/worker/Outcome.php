<?php

declare(strict_types=1);

namespace QueueAutoscale\Worker;

/**
 * How a worker's turn at one queue ended.
 *
 * @internal
 */
enum Outcome
{
    /** It has a claim, and may pop. */
    case Admitted;
    case QueueIsEmpty;
    /** It must go back to Laravel's loop, and not on to a queue of lower priority. */
    case RoundIsOver;
}
