<?php

declare(strict_types=1);

namespace QueueAutoscale;

/**
 * Whether the extension stands in for the package's four classes, and why or why not.
 * `classes` says who supplied each of them, and is null for one that has not been loaded yet.
 *
 * @return array{
 *     active: bool,
 *     reason: string,
 *     version: string,
 *     package_version: string|null,
 *     classes: array<class-string, 'extension'|'package'|null>,
 * }
 */
function status(): array {}

/**
 * Why the pool has its size: that of one queue, or with no arguments that of the host.
 * `memory` and `cpu` are null when the host cannot be read.
 *
 * @return array{
 *     in_manager: bool,
 *     memory: null|array{
 *         scope: string,
 *         capped_by: string|null,
 *         max_percent: int,
 *         limit_mb: float,
 *         used_mb: float,
 *         reclaimable_mb: float,
 *         reserved_mb: float,
 *         free_mb: float,
 *         settling_charge_mb: float,
 *         peak_reserve_mb: float,
 *         scopes: list<array{
 *             scope: string,
 *             limit_mb: float,
 *             used_mb: float,
 *             reclaimable_mb: float,
 *             source: string,
 *             primary: bool,
 *         }>,
 *     },
 *     cpu: null|array{cores: float, source: string, usage_percent: float|null, max_percent: int, reserve_cores: float},
 *     oom_kills: int|null,
 *     workers: list<array{
 *         workload: string,
 *         count: int,
 *         running: int,
 *         waiting: int,
 *         idle: int,
 *         resident_mb: float,
 *         peak_mb: float,
 *         longest_wait_seconds: float,
 *     }>,
 *     estimates: list<array{
 *         workload: string,
 *         memory_mb: float,
 *         memory_source: string,
 *         memory_samples: int|null,
 *         cpu_cores: float,
 *         cpu_source: string,
 *         cpu_samples: int|null,
 *     }>,
 *     ceiling: array{
 *         workload: string|null,
 *         workers: int,
 *         bound_by: string,
 *         cause: string,
 *         by_cpu: int|null,
 *         by_memory: int|null,
 *         rule: string|null,
 *         oom_hold: int|null,
 *         reason: string,
 *     },
 *     manager: null|array{pid: int, age_seconds: float, workload: string|null, ceiling: int, cause: string, reason: string},
 *     jobs: list<array{class: string, runs: int, typical_mb: float, peak_mb: float, kills: int}>,
 *     findings: list<array{code: string, message: string, urgent: bool}>,
 * }
 */
function explain(?string $connection = null, ?string $queue = null): array {}
