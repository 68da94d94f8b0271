--TEST--
Without the package, the value objects are ours too
--FILE--
<?php
require __DIR__ . '/../support/app.inc';
require __DIR__ . '/../support/composer.inc';

$asked = [];
spl_autoload_register(function (string $class) use (&$asked) {
    $asked[] = $class;
});
checkTakeover(true, 'not installed');
check('every other autoloader was asked first', $asked, REPLACED);
check('the keys of status()', array_keys(QueueAutoscale\status()), ['active', 'reason', 'version', 'package_version', 'classes']);
check('the versions', pick(QueueAutoscale\status(), 'version', 'package_version'), [phpversion('queue_autoscale'), null]);

check('a value object', supplier(cost()), 'extension');
check('names ignore case', class_exists('\cbox\laravelqueueautoscale\scaling\dtos\MEMORYSCOPE'));
check("the package's other classes are not made up", class_exists('Cbox\LaravelQueueAutoscale\Scaling\ScalingEngine'), false);
?>
--EXPECT--
ok
