--TEST--
The enums have the cases and helpers of 4.4
--FILE--
<?php
namespace Cbox\LaravelQueueAutoscale\Scaling\DTOs;

require __DIR__ . '/../support/app.inc';

$values = fn(array $cases) => array_column($cases, 'value', 'name');
check('sources', $values(EstimateSource::cases()), ['Measured' => 'measured', 'Config' => 'config', 'Default' => 'default']);
check('scopes', $values(MemoryScopeKind::byPrecedence()), ['Configured' => 'configured', 'Cgroup' => 'cgroup', 'Host' => 'host', 'Fallback' => 'fallback']);
check('factors', array_map(fn($f) => [$f->name, $f->value, $f->description(), $f->isResourceConstrained()], LimitingFactor::cases()), [
    ['Cpu', 'cpu', 'constrained by CPU', true],
    ['Memory', 'memory', 'constrained by memory', true],
    ['Balanced', 'balanced', 'CPU and memory constrain equally', true],
    ['Config', 'config', 'constrained by workers.max', false],
    ['Strategy', 'strategy', 'optimal based on demand', false],
    ['Fuse', 'fuse', 'held back by the failure fuse', false],
    ['SystemMetricsUnavailable', 'system_metrics_unavailable', 'system metrics unavailable, using a conservative fallback', false],
]);
?>
--EXPECT--
ok
