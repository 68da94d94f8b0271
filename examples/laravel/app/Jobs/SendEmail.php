<?php

declare(strict_types=1);

namespace App\Jobs;

/** The light class. Sizes are learnt for each class, so light and heavy jobs need one each. */
final class SendEmail extends Job {}
