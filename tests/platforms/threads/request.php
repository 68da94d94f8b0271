<?php

// One of many requests that run at once. It prints "ok" if it saw its own settings and host, and no other's.

declare(strict_types=1);

require __DIR__ . '/../../../phpt/support/manager.inc';

check('the -d setting reaches this thread', QueueAutoscale\status()['reason'], 'queue_autoscale.enabled is off');
ini_set('queue_autoscale.enabled', '1');
check('and so does the root in php.ini', refresh()['total_memory_mb'], 777.0);

$limit = random_int(min: 2000, max: 60_000);
$host = Host::container(limit: $limit, usage: 500)->quota(0.25);
$manager = new Manager();
foreach (range(start: 0, end: 4) as $workers) {
    check('the limit is that of its own root', $manager->cycle($workers)['total_memory_mb'], (float) $limit);
    usleep(2000);
}
check('its host has findings', findings() !== []);
check('and each was logged once', App::warnings(), array_values(findings()));
