<?php

// For the analyser: the members of other libraries that php/glue uses, and no others.

declare(strict_types=1);

namespace {
    function config(string $key): mixed {}

    function now(): DateTimeInterface {}
}

namespace Psr\Container {
    interface ContainerExceptionInterface extends \Throwable {}
}

namespace Psr\Log {
    interface LoggerInterface
    {
        /** @param array<string, mixed> $context */
        public function info(string $message, array $context = []): void;

        /** @param array<string, mixed> $context */
        public function warning(string $message, array $context = []): void;

        /** @param array<string, mixed> $context */
        public function log(string $level, string $message, array $context = []): void;
    }
}

namespace Symfony\Component\Console\Input {
    interface InputInterface
    {
        /** @return string|bool|list<string>|null */
        public function getOption(string $name): mixed;

        public function hasParameterOption(string $values): bool;
    }
}

namespace Symfony\Component\Console\Output {
    interface OutputInterface
    {
        public const OUTPUT_RAW = 2;

        /** @param string|iterable<string> $messages */
        public function writeln(string|iterable $messages, int $options = 0): void;

        public function write(string $messages, bool $newline = false, int $options = 0): void;

        public function isDecorated(): bool;

        public function isVeryVerbose(): bool;

        public function getFormatter(): \Symfony\Component\Console\Formatter\OutputFormatterInterface;
    }
}

namespace Symfony\Component\Console\Attribute {
    #[\Attribute(\Attribute::TARGET_CLASS)]
    class AsCommand
    {
        public function __construct(string $name) {}
    }
}

namespace Symfony\Component\Console\Formatter {
    interface OutputFormatterInterface
    {
        public function getStyle(string $name): OutputFormatterStyleInterface;
    }

    interface OutputFormatterStyleInterface
    {
        public function apply(string $text): string;
    }
}

namespace Symfony\Component\Console\Helper {
    class Table
    {
        public function __construct(\Symfony\Component\Console\Output\OutputInterface $output) {}

        /** @param list<string> $headers */
        public function setHeaders(array $headers): static {}

        /** @param list<string> $row */
        public function addRow(array $row): static {}

        public function setColumnStyle(int $columnIndex, TableStyle $name): static {}

        public function render(): void {}
    }

    class TableStyle
    {
        public function setPadType(int $padType): static {}
    }
}

namespace Composer\Autoload {
    class ClassLoader
    {
        /** @return array<string, self> */
        public static function getRegisteredLoaders(): array {}

        public function findFile(string $class): string|false {}
    }
}

namespace Dotenv {
    class Dotenv
    {
        /** @param list<string> $names */
        public static function createArrayBacked(string $paths, array $names): self {}

        /** @return array<string, string|null> */
        public function safeLoad(): array {}
    }
}

namespace Dotenv\Exception {
    interface ExceptionInterface extends \Throwable {}
}

namespace Illuminate\Console {
    class Application
    {
        public static function starting(\Closure $callback): void {}

        public function resolve(string $command): mixed {}
    }

    class Command
    {
        public const SUCCESS = 0;
        public const FAILURE = 1;

        /** @var string */
        protected $signature;

        /** @var string */
        protected $description;

        protected \Symfony\Component\Console\Input\InputInterface $input;

        public function __construct() {}

        public function getName(): ?string {}

        public function getLaravel(): \Illuminate\Contracts\Foundation\Application {}

        public function getOutput(): \Symfony\Component\Console\Output\OutputInterface {}

        public function option(string $key): string|bool|null {}

        /** @return array<string, mixed> */
        public function options(): array {}
    }
}

namespace Illuminate\Foundation {
    abstract class Application extends \Illuminate\Container\Container
    {
        public function basePath(string $path = ''): string {}

        public function configurationIsCached(): bool {}

        public function environmentFile(): string {}

        public function environmentPath(): string {}
    }
}

namespace Illuminate\Console\Events {
    class CommandStarting
    {
        public ?string $command;
    }

    class CommandFinished
    {
        public string $command;
        public \Symfony\Component\Console\Input\InputInterface $input;
        public \Symfony\Component\Console\Output\OutputInterface $output;
        public int $exitCode;
    }
}

namespace Illuminate\Container {
    class Container
    {
        public static function getInstance(): static {}

        public function bound(string $abstract): bool {}

        /** @return ($abstract is 'events' ? \Illuminate\Contracts\Events\Dispatcher : mixed) */
        public function make(string $abstract): mixed {}
    }
}

namespace Illuminate\Contracts\Events {
    interface Dispatcher
    {
        public function listen(string $events, \Closure $listener): void;
    }
}

namespace Illuminate\Contracts\Foundation {
    interface Application
    {
        public function basePath(string $path = ''): string;

        public function isDownForMaintenance(): bool;

        /**
         * @return ($abstract is 'events' ? \Illuminate\Contracts\Events\Dispatcher
         *     : ($abstract is 'log' ? \Illuminate\Log\LogManager
         *     : ($abstract is 'cache.store' ? \Illuminate\Cache\Repository
         *     : ($abstract is 'queue.worker' ? object : \Illuminate\Contracts\Debug\ExceptionHandler))))
         */
        public function make(string $abstract): mixed;
    }
}

namespace Illuminate\Cache {
    class Repository
    {
        public function add(string $key, mixed $value, int $ttl): bool {}

        public function has(string $key): bool {}
    }
}

namespace Illuminate\Contracts\Debug {
    interface ExceptionHandler
    {
        public function report(\Throwable $e): void;
    }
}

namespace Illuminate\Contracts\Queue {
    interface Factory
    {
        public function connection(mixed $name = null): mixed;
    }

    interface Job
    {
        public function getJobId(): string|int|null;

        public function getRawBody(): ?string;

        public function isReleased(): bool;

        public function hasFailed(): bool;
    }

    interface Queue
    {
        public function size(mixed $queue = null): int;

        public function pop(mixed $queue = null, mixed $index = 0): ?object;

        public function getConnectionName(): ?string;
    }
}

namespace Illuminate\Database {
    class Connection
    {
        public function table(mixed $table): Query\Builder {}
    }
}

namespace Illuminate\Database\Query {
    class Builder
    {
        public function useWritePdo(): static {}

        public function where(string|\Closure $column, mixed $value = null): static {}

        public function orderBy(string $column): static {}

        public function limit(int $value): static {}

        public function pluck(string $column): \Illuminate\Support\Collection {}
    }
}

namespace Illuminate\Log {
    class LogManager
    {
        public function channel(?string $channel = null): \Psr\Log\LoggerInterface {}
    }
}

namespace Illuminate\Queue {
    abstract class DatabaseQueue implements \Illuminate\Contracts\Queue\Queue {}

    abstract class RedisQueue implements \Illuminate\Contracts\Queue\Queue
    {
        public function getConnection(): \Illuminate\Redis\Connections\Connection {}
    }

    class Worker
    {
        public bool $shouldQuit;
        public bool $paused;

        public function getManager(): \Illuminate\Contracts\Queue\Factory {}

        public function setManager(\Illuminate\Contracts\Queue\Factory $manager): void {}
    }

    class WorkerOptions
    {
        public bool $force;
        public bool $stopWhenEmpty;
        public ?int $stopWhenEmptyFor;
    }
}

namespace Illuminate\Queue\Console {
    class WorkCommand {}
}

namespace Illuminate\Queue\Events {
    class JobExceptionOccurred
    {
        public \Illuminate\Contracts\Queue\Job $job;
    }

    class JobProcessed
    {
        public \Illuminate\Contracts\Queue\Job $job;
    }

    class WorkerStopping {}
}

namespace Illuminate\Redis\Connections {
    class Connection
    {
        /** @param list<string> $keys */
        public function blpop(array $keys, mixed $timeout): mixed {}

        public function eval(string $script, int $numberOfKeys, mixed ...$arguments): mixed {}
    }
}

namespace Illuminate\Support {
    class Collection
    {
        /** @return array<array-key, mixed> */
        public function all(): array {}
    }
}

namespace Illuminate\Support\Facades {
    class Log
    {
        public static function channel(?string $channel = null): \Psr\Log\LoggerInterface {}
    }
}

namespace Cbox\LaravelQueueAutoscale\Contracts {
    interface ProfileContract
    {
        /** @return array<string, mixed> */
        public function resolve(): array;
    }
}

namespace Cbox\SystemMetrics {
    final class SystemMetrics
    {
        /** @return DTO\Result<DTO\Metrics\SystemLimits> */
        public static function limits(): DTO\Result {}

        /** @return DTO\Result<DTO\Metrics\Container\ContainerLimits> */
        public static function container(): DTO\Result {}

        /** @return DTO\Result<DTO\Metrics\Memory\MemorySnapshot> */
        public static function memory(): DTO\Result {}

        /** @return DTO\Result<DTO\Metrics\Cpu\CpuSnapshot> */
        public static function cpu(): DTO\Result {}
    }
}

namespace Cbox\SystemMetrics\Config {
    final class SystemMetricsConfig {}
}

namespace Cbox\SystemMetrics\DTO {
    /** @template T */
    final class Result
    {
        /** @return T|null */
        public function getValueOr(null $default): mixed {}
    }
}

namespace Cbox\SystemMetrics\DTO\Metrics {
    final class SystemLimits
    {
        public float $cpuCores;
        public int $memoryBytes;

        public function availableCpuCores(): float {}
    }
}

namespace Cbox\SystemMetrics\DTO\Metrics\Container {
    final class ContainerLimits
    {
        public ?int $memoryLimitBytes;
        public ?int $memoryUsageBytes;
        public ?int $memoryWorkingSetBytes;
        public ?int $oomKillCount;
    }
}

namespace Cbox\SystemMetrics\DTO\Metrics\Cpu {
    final class CpuSnapshot
    {
        public static function calculateDelta(self $before, self $after): CpuDelta {}
    }

    final class CpuDelta
    {
        public float $durationSeconds;

        public function usagePercentage(): float {}
    }
}

namespace Cbox\SystemMetrics\DTO\Metrics\Memory {
    final class MemorySnapshot
    {
        public int $totalBytes;
        public int $availableBytes;
    }
}
