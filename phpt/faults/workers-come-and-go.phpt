--TEST--
Real workers that exit and turn zombie during readings leave no trace
--FILE--
<?php
require __DIR__ . '/../support/manager.inc';
require __DIR__ . '/../support/Child.inc';

$steady = new Child('steady');
$manager = new Manager();

foreach (range(1, 5) as $round) {
    $brief = [new Child('brief'), new Child('brief')];
    check('they are seen', liveWorkers(), ['redis:brief' => 2, 'redis:steady' => 1]);
    $manager->cycle(3);
    array_map(fn($child) => $child->dismiss(), $brief);
    // No pause, so that readings overlap the exits.
    do {
        check('the host is read', $manager->cycle(3)['factor'] !== 'system_metrics_unavailable');
        check('the steady worker stays', ($live = liveWorkers())['redis:steady'], 1);
    } while (isset($live['redis:brief']));
    check('a zombie holds nothing', reader()->residentMb($brief[0]->pid), null);
    check('and is ours to reap', array_map(fn($child) => $child->reap(), $brief), [0, 0]);
}
$steady->dismiss();
$steady->reap();
?>
--EXPECT--
ok
