--TEST--
A panic in Rust becomes an Error, and the classes work afterwards
--FILE--
<?php
require __DIR__ . '/../support/app.inc';

Host::container(limit: 1000, usage: 550);
refresh($calculator = calculator());

foreach (['first', 'second'] as $time) {
    $error = thrown(fn() => QueueAutoscale\Native\Services::panic("the {$time} bug"));
    check("the {$time} panic", $error instanceof Error && mentions($error->getMessage(), "the {$time} bug"));
    check('the next calculation', refresh($calculator, 1, resolver()->resolve('redis', 'default'))['final'], 3);
}
?>
--EXPECT--
ok
