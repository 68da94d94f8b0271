<?php

declare(strict_types=1);

// What the embedded classes call. It may change in any release. `$settings` is `config('queue-autoscale')`.

namespace QueueAutoscale\Native;

/**
 * @internal
 * @mago-expect lint:too-many-methods
 */
final class Admission
{
    /** Throws: the methods are all static. */
    public function __construct() {}

    /** @param array<array-key, mixed> $settings */
    public static function start(
        array $settings,
        string $base_path,
        string $connection,
        string $queues,
        bool $daemon,
    ): ?string {}

    /**
     * @param list<mixed>|null $bodies
     * @return bool|int|float
     */
    public static function ask(string $queue, bool $can_look, ?array $bodies = null): mixed {}

    public static function foundEmpty(): void {}

    public static function postpone(): void {}

    public static function begin(string $body, string $id): void {}

    public static function shouldGiveBack(): bool {}

    public static function trim(): void {}

    public static function finish(bool $complete, ?bool $released = null): void {}

    public static function stop(): void {}

    public static function takeLog(): ?string {}

    public static function stoodAside(string $reason): string {}

    public static function isListenedTo(): bool {}
}

/** @internal */
final class Calculator
{
    public function __construct() {}

    public function isStale(): bool {}

    public function invalidate(): void {}

    /** @param array<string, array<string, int|float|null>> $metrics */
    public function read(bool $manages, array $metrics, ?string $base = null): bool {}

    public function oomKills(): ?int {}

    /**
     * @param array<array-key, mixed> $settings
     * @param list<int|null> $pids
     * @param list<float|null> $resident
     */
    public function beginCycle(array $settings, int $workers, array $pids, array $resident): void {}

    public function reviewIsDue(): bool {}

    /**
     * @param array<array-key, mixed> $settings
     * @param array<string, int> $minimums
     */
    public function review(array $settings, array $minimums): void {}

    /**
     * @param array<array-key, mixed> $settings
     * @param list{float, float, string, string} $estimate
     * @param array{
     *     workload: string|null,
     *     host_workers: int|null,
     *     settling: list<int|null>|null,
     *     hold: int|null,
     *     hold_until: string|null,
     * } $request
     * @return list{int, int, int, string, array<string, mixed>}
     */
    public function calculate(array $settings, int $current, array $estimate, array $request): array {}

    /** @return list{int, int, int, string, array<string, mixed>} */
    public function fallback(int $current): array {}
}

/** @internal */
final class OomHold
{
    public function __construct(?string $exported = null) {}

    public function export(): ?string {}

    public function newKills(?int $count = null): ?int {}

    /** @param array<array-key, mixed> $settings */
    public function start(array $settings, float $now): ?int {}

    public function until(): ?float {}

    public function ceiling(float $now, int $workers): ?int {}
}

/** @internal */
final class Report
{
    /**
     * @param array<array-key, mixed> $settings
     * @param array<string, int> $minimums
     */
    public function __construct(
        array $settings,
        bool $manages,
        array $minimums,
        ?string $workload = null,
        ?string $base = null,
    ) {}

    public function json(): string {}

    public function prometheus(): string {}

    public function capacityPage(): string {}

    public function debugPage(): string {}

    public function needsAction(): bool {}

    public static function forget(string $base, string $class): string {}
}

/** @internal */
final class Resolver
{
    public function __construct(?string $exported = null) {}

    public function export(): ?string {}

    public function measureCpu(string $connection, string $queue, float $cores, int $samples): void {}

    public function measureMemory(string $connection, string $queue, float $mb, int $samples): void {}

    /** @param array<string, list<float>> $peaks */
    public function observePeaks(array $peaks): void {}

    /**
     * @param array<array-key, mixed> $settings
     * @return list{float, float, string, string, int|null, int|null}
     */
    public function resolve(array $settings, string $connection, string $queue): array {}

    /**
     * @param array<array-key, mixed> $settings
     * @return list{float, float, string, string, int|null, int|null}
     */
    public function hostEstimate(array $settings): array {}
}

/** @internal */
final class Services
{
    /** Throws: the methods are all static. */
    public function __construct() {}

    public static function peakMb(string $proc, int $pid): ?float {}

    public static function residentMb(string $proc, int $pid): ?float {}

    /** @param list<float> $peaks */
    public static function typicalPeakMb(array $peaks): ?float {}

    /**
     * @param array<array-key, mixed> $settings
     * @return list{float, float}
     */
    public static function defaultCost(array $settings): array {}

    /** @return list<string> */
    public static function limitKeys(): array {}

    public static function takeWarnings(): ?string {}

    public static function panic(string $message): void {}
}
