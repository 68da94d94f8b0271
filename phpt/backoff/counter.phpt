--TEST--
Only a rise of the counter starts a hold
--FILE--
<?php
require __DIR__ . '/../support/app.inc';

$holds = function (?int ...$counts) {
    array_map(($backoff = backoff())->observe(...), $counts);

    return $backoff->ceiling(5) !== null;
};

check('not the first reading', $holds(7), false);
check('not the first after unknowns', $holds(null, 7), false);
check('not the same again', $holds(7, 7), false);
check('not a reset', $holds(7, 2), false);
check('and none of those is logged', App::$log, []);

check('a rise', $holds(7, 8));
check('a rise across an unknown', $holds(7, null, 8));
check('a rise from a reset', $holds(7, 2, 3));
check('a reset does not end a hold', $holds(7, 8, 0));
check('the widest rise', $holds(PHP_INT_MIN, PHP_INT_MAX));
?>
--EXPECT--
ok
