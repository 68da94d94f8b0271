<?php

declare(strict_types=1);

namespace QueueAutoscale\Glue;

use function QueueAutoscale\status;

/**
 * The one line in a Laravel manager's log that says whether the extension sizes its pool.
 *
 * @internal
 */
final class ManagerLog
{
    private static bool $written = false;

    /** @param array<array-key, mixed> $settings */
    public static function started(array $settings): void
    {
        if (self::$written || App::laravel() === null) {
            return;
        }
        self::$written = true;
        $status = status();
        $report = new Details(Explanation::of(null, null));
        $limitMb = (int) $report->section('memory')->float('limit_mb');
        $scope = $report->section('memory')->text('scope') ?? 'unknown';
        $message = "queue_autoscale {$status['version']} sizes this manager's pool, under {$limitMb} MB ({$scope})";
        Logger::info($settings, $message, [
            'event' => 'manager_started',
            'version' => $status['version'],
            'package_version' => $status['package_version'],
            'limit_mb' => $limitMb,
            'scope' => $scope,
            'cores' => $report->section('cpu')->float('cores'),
        ]);
    }

    /** Called when the calculator has been loaded from elsewhere. */
    public static function stoodAside(): void
    {
        if (App::laravel() === null || !ManagerCommand::isRunning()) {
            return;
        }
        $status = status();
        Logger::warn(App::settings(), "queue_autoscale stood aside, so the package sizes this pool: {$status['reason']}", [
            'event' => 'manager_stood_aside',
            'version' => $status['version'],
            'package_version' => $status['package_version'],
            'reason' => $status['reason'],
        ]);
    }
}
