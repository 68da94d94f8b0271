--TEST--
A slow or garbled reply is given up on, with one warning, and not asked for at each cycle
--FILE--
<?php
require __DIR__ . '/../support/ecs.inc';

// The first two are right but take over two seconds, so using them would show that we waited.
$cases = [
    'late' => [TASK, 'late'],
    'dripping' => [['Limits' => TASK['Limits'], 'Padding' => str_repeat('x', 450)], 'dripping'],
    'a server error' => [TASK, 'failing'],
    'a redirect' => ['', 'redirecting'],
    'not JSON' => ["<html>\xff\n"],
    'cut short' => [substr(json_encode(TASK), 0, 40)],
    'empty' => [''],
    'not a task' => [['error' => 'unknown container']],
    'wrong types' => [['Limits' => ['Memory' => 'lots']]],
    'deeply nested' => ['{"Limits":' . str_repeat('[', 100_000)],
];

foreach ($cases as $claim => $reply) {
    $ecs = new Ecs(...$reply);
    $scopes = array_map(fn() => refresh()['memory_scope'], range(1, 4));
    check("{$claim}: the files still serve", $scopes, ['host', 'host', 'host', 'host']);
    check("{$claim}: the warning", array_map(fn($line) => mentions($line, 'ECS_CONTAINER_METADATA_URI_V4'), App::warnings()), [true]);
    check("{$claim}: the requests", $ecs->taskRequests() <= 1);
}
?>
--EXPECT--
ok
