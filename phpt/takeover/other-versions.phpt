--TEST--
Any other version of the package keeps its own classes, and status() says why
--FILE--
<?php
require __DIR__ . '/../support/app.inc';
require __DIR__ . '/../support/composer.inc';

$versions = ['3.11.0.0' => true, '4.0.0.0' => true, '4.6.9.0' => true, '4.7.0.0' => false, '4.12.3.0' => false, '4.9999999.9999999.9999999-dev' => false, '3.10.9.0' => false, '3.1.1.0' => false, '3.110.0.0' => false, '40.0.0.0' => false, 'dev-main' => false];
foreach ($versions as $version => $active) {
    Composer\InstalledVersions::$version = $version;
    check($version, QueueAutoscale\status()['active'], $active);
}
Composer\InstalledVersions::$version = null;
check('one that another package replaces', QueueAutoscale\status()['active'], false);

install('4.7.0.0');
ini_set('queue_autoscale.any_version', '1');
check('unless the setting insists', QueueAutoscale\status()['active'], true);
ini_restore('queue_autoscale.any_version');
checkTakeover(false, '4.7.0', '3.11', '4.6', 'any_version');
?>
--EXPECT--
ok
