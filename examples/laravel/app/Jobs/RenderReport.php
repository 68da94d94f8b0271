<?php

declare(strict_types=1);

namespace App\Jobs;

/** The heavy class. */
final class RenderReport extends Job {}
