<?php

declare(strict_types=1);

namespace QueueAutoscale\Tests\Kernel;

use Closure;
use Example\Process;
use RuntimeException;

/** The machine under test. */
final class Guest
{
    public const STAND_IN = '/run/stand-in';

    /** On a file system that has a page cache: see init. */
    public const CACHED_FILE = '/run/cached-work/file';

    /** Values for PHP_INI_SCAN_DIR. */
    public const INI = '/run/ini';
    public const INI_WITH_EXTENSION = self::INI . ':/run/ini/extension';

    /** Only what the app needs, in the order of loading: under emulation each one slows PHP's start. */
    private const MODULES = [
        'ctype',
        'igbinary',
        'mbstring',
        'pdo',
        'pdo_sqlite',
        'posix',
        'redis',
        'tokenizer',
        'dom',
    ];

    private const OPCACHE = <<<'INI'
        opcache.enable_cli=1
        opcache.file_cache=/run/opcache
        opcache.file_cache_only=1
        opcache.file_cache_consistency_checks=0
        opcache.validate_timestamps=0
        INI;

    private ?Laravel $laravel = null;

    /** @var array<string, Outcome> */
    private array $handSized = [];

    public function __construct(
        private readonly string $work,
    ) {
        self::refuseOutside();
        // WORK is not cached, so each start from there would read these from the host again.
        copy("{$work}/stand-in", self::STAND_IN);
        chmod(self::STAND_IN, 0o755);
        copy("{$work}/extension.so", '/run/extension.so');

        $exists = static fn(string $module): bool => is_file(ini_get('extension_dir') . "/{$module}.so");
        $lines = array_map(
            static fn(string $module): string => "extension={$module}\n",
            array_filter(self::MODULES, $exists),
        );
        $lines[] = $exists('opcache') ? "zend_extension=opcache\n" : '';
        mkdir('/run/opcache');
        mkdir('/run/ini/extension', recursive: true);
        file_put_contents('/run/ini/modules.ini', [...$lines, self::OPCACHE]);
        file_put_contents('/run/ini/extension/extension.ini', 'extension=/run/extension.so');
    }

    /**
     * A supervisor's copy of its trial needs none of the rest.
     *
     * @return list<string>
     */
    public function __sleep(): array
    {
        return ['work'];
    }

    public function laravel(): Laravel
    {
        return $this->laravel ??= new Laravel();
    }

    /**
     * Runs each hand-sized pool once. It suffers no kill, so where its limit is and what a kill takes do not matter.
     *
     * @param Closure(): Outcome $run
     */
    public function handSized(Settings $settings, Closure $run): Outcome
    {
        return $this->handSized[serialize($settings->with(['limit-on' => 'pool', 'oom-group' => 0]))] ??= $run();
    }

    /** Makes CACHED_FILE, with none of it in the page cache. */
    public function offerFile(int $mb): void
    {
        if ($mb > 0) {
            ftruncate(fopen("{$this->work}/file", 'c'), $mb << 20);
            (new Process(['dd', 'if=' . self::CACHED_FILE, 'iflag=nocache', 'count=0', 'status=none']))->wait();
        }
    }

    /** @param list<string> $files */
    public function keep(string $trial, array $files): void
    {
        foreach ($files as $file) {
            copy($file, "{$this->work}/traces/{$trial}." . basename($file));
        }
    }

    /** So that no trial knows what an earlier one learnt. */
    public static function forgetRecords(): void
    {
        self::refuseOutside();
        (new Process(['find', '/dev/shm', '-mindepth', '1', '-delete']))->wait();
    }

    public static function refuseOutside(): void
    {
        if (!str_contains(file_get_contents('/proc/cmdline'), 'queue_autoscale_guest=')) {
            throw new RuntimeException('This runs only inside the test guest: use tests/kernel/run');
        }
    }

    /** Counted for the whole guest, so that it does not depend on the files that the extension reads. */
    public static function kills(): int
    {
        return self::counter('/proc/vmstat', 'oom_kill');
    }

    public static function idleSeconds(): float
    {
        return (float) explode(' ', file_get_contents('/proc/uptime'))[1];
    }

    public static function counter(string $file, string $key): int
    {
        $match = [];
        if (preg_match("/^{$key} (\\d+)$/m", file_get_contents($file), $match) !== 1) {
            throw new RuntimeException("{$file} has no {$key}");
        }

        return (int) $match[1];
    }
}
