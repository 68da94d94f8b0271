--TEST--
An exit or a fatal error inside any callback ends the process as usual, and shutdown code can still size
--EXTENSIONS--
pcntl
--FILE--
<?php
require __DIR__ . '/../support/app.inc';
require __DIR__ . '/../support/fork.inc';

Host::container(limit: 1000, usage: 550);
$places = [
    'the settling closure' => function (Closure $fault) {
        ($calculator = calculator())->trackSettlingWorkersWith($fault);
        refresh($calculator);
    },
    'the host counter' => function (Closure $fault) {
        ($calculator = calculator())->countHostWorkersWith($fault);
        refresh($calculator);
    },
    'an autoloader that the takeover asks' => function (Closure $fault) {
        spl_autoload_register(fn(string $class) => $class === REPLACED[3] ? $fault() : null);
        reader();
    },
    'an autoloader that explain() reaches' => function (Closure $fault) {
        App::$settings['sla_defaults'] = 'Profile';
        spl_autoload_register(fn(string $class) => $class === 'Profile' ? $fault() : null);
        QueueAutoscale\explain();
    },
];
$faults = [
    'exit' => [fn() => exit(7), 7],
    'a fatal error' => [fn() => eval('function inFork() {}'), 255],
    'an uncaught exception' => [fn() => throw new DomainException(), 255],
];

foreach ($places as $place => $call) {
    foreach ($faults as $name => [$fault, $code]) {
        // A profile's exception is not passed on, as minimums are only advice.
        $code = str_contains($place, 'explain()') && str_contains($name, 'exception') ? 0 : $code;
        check("{$name} in {$place}", inFork(fn() => $call($fault), fn() => refresh()['final']), [$code, 2]);
    }
}
?>
--EXPECT--
ok
