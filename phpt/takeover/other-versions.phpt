--TEST--
Any other version of the package keeps its own classes, and status() says why
--FILE--
<?php
require __DIR__ . '/../support/app.inc';
require __DIR__ . '/../support/composer.inc';

$versions = ['3.11.0.0' => true, '4.0.0.0' => true, '4.12.3.0' => true, '3.10.9.0' => false, '3.1.1.0' => false, '3.110.0.0' => false, '40.0.0.0' => false, 'dev-main' => false];
foreach ($versions as $version => $active) {
    Composer\InstalledVersions::$version = $version;
    check($version, QueueAutoscale\status()['active'], $active);
}
Composer\InstalledVersions::$version = null;
check('one that another package replaces', QueueAutoscale\status()['active'], false);

install('5.0.0.0');
checkTakeover(false, '5.0.0', '3.11', '4.x');
?>
--EXPECT--
ok
