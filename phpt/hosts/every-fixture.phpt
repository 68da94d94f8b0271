--TEST--
Every host among the fixtures is read as labelled
--FILE--
<?php
require __DIR__ . '/../support/app.inc';

check('the fixtures are there', count(Root::fixtures()), 41);
foreach (array_keys(Root::fixtures()) as $name) {
    Root::of($name);
    check($name, reading(), labelled($name));
}
?>
--EXPECT--
ok
