<?php

declare(strict_types=1);

// One request of an app whose version of the package is `?app=`. It prints what it was given.

use Tests\Faults\AppCalculator;

require_once __DIR__ . '/../../../phpt/support/app.inc';
require_once __DIR__ . '/../../../phpt/support/composer.inc';

parse_str($_SERVER['QUERY_STRING'], $query);
if ($query['app'] !== 'none') {
    install($query['app'], str_starts_with($query['app'], '3.') ? 'string' : 'LimitingFactor');
}
if (!class_exists(AppCalculator::class, false)) {
    require __DIR__ . '/AppCalculator.php';
}
$status = QueueAutoscale\status();
$sizing = ['active' => $status['active'], 'parent' => supplier(get_parent_class(AppCalculator::class))];

// Warned of once in each request, if the last request's state is gone.
App::limits(max_cpu_percent: 'lots');

if ($status['active']) {
    $calculator = new AppCalculator();
    $resolver = resolver();
    if (isset($query['exhaust'])) {
        ini_set('memory_limit', '4M');
        register_shutdown_function(static fn(): int => print json_encode(['error' => error_get_last()['message']]));
    }
    // Often enough for the JIT to compile it, or until memory runs out.
    for ($results = []; count($results) < 300 || isset($query['exhaust']);) {
        $results[] = $calculator->calculateMaxWorkers(1, $resolver->resolve('redis', 'default'));
    }
    $sizing['factor'] = is_string(end($results)->limitingFactor) ? 'string' : 'enum';
    $sizing['workers'] = end($results)->finalMaxWorkers;
}

echo
    json_encode([
        'sizing' => $sizing,
        'reason' => $status['reason'],
        'warnings' => count(App::warnings()),
        'pid' => getmypid(),
        'cached' => opcache_is_script_cached(__FILE__),
        'jit' => opcache_get_status(false)['jit']['on'],
    ])
;
