<?php

// Stand-ins for Composer and for an installed package. The package's classes are empty, but for its value objects.

namespace Composer {
    final class InstalledVersions
    {
        /** False for an app without the package, and null for one that replaces it. */
        public static string|false|null $version = false;

        public static function isInstalled(string $name): bool
        {
            return $name === 'cboxdk/laravel-queue-autoscale' && self::$version !== false;
        }

        public static function getVersion(string $name): ?string
        {
            return self::isInstalled($name) ? self::$version : throw new \OutOfBoundsException($name);
        }
    }
}

namespace {
    /** @param string $factorType Of `limitingFactor`: a string in 3.11, and an enum after it. */
    function install(string|false|null $version, string $factorType = 'LimitingFactor'): void
    {
        Composer\InstalledVersions::$version = $version;
        spl_autoload_register(function (string $class) use ($factorType) {
            if (!preg_match('/^(Cbox\\\\LaravelQueueAutoscale.*)\\\\(\w+)$/', $class, $parts)) {
                return;
            }
            [, $namespace, $name] = $parts;
            $declaration = match ($name) {
                'EstimateSource' => 'enum EstimateSource: string { case Measured = "measured"; case Config = "config"; case Default = "default"; }',
                'LimitingFactor' => $factorType === 'string' ? '' : 'enum LimitingFactor: string { case Cpu = "cpu"; case Memory = "memory"; }',
                'ResourceEstimate' => 'final readonly class ResourceEstimate { function __construct(
                    public float $cpuCoresPerWorker, public float $memoryMbPerWorker, public EstimateSource $cpuSource,
                    public EstimateSource $memorySource, public ?int $cpuSampleCount = null, public ?int $memorySampleCount = null) {} }',
                'CapacityCalculationResult' => 'final readonly class CapacityCalculationResult { function __construct(
                    public int $maxWorkersByCpu, public int $maxWorkersByMemory, public int $maxWorkersByConfig,
                    public int $finalMaxWorkers, public ' . $factorType . ' $limitingFactor, public array $details = []) {} }',
                default => "class {$name} {}",
            };
            eval("namespace {$namespace}; {$declaration}");
        });
    }

    function supplier(object|string $class): string
    {
        return str_starts_with((new ReflectionClass($class))->getFileName(), __FILE__) ? 'package' : 'extension';
    }

    /** Loads the four classes, and checks who supplied them and what `status()` says. */
    function checkTakeover(bool $active, string ...$reason): void
    {
        $before = QueueAutoscale\status();
        check('status() knows beforehand, and loads nothing', [$before['active'], $before['classes']], [$active, array_fill_keys(array_keys($before['classes']), null)]);
        $supplier = $active ? 'extension' : 'package';
        check('the suppliers', array_map(supplier(...), REPLACED), array_fill(0, 4, $supplier));
        $status = QueueAutoscale\status();
        check('status() afterwards', [$status['active'], pick($status['classes'], ...REPLACED)], [$active, array_fill(0, 4, $supplier)]);
        check("the reason, {$status['reason']}", mentions($status['reason'], ...$reason));
    }
}
