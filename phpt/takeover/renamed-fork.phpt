--TEST--
A fork under another name keeps its classes, and status() knows before they load
--FILE--
<?php
namespace Composer\Autoload {
    final class ClassLoader
    {
        public static function getRegisteredLoaders(): array
        {
            return [new self()];
        }

        public function findFile(string $class): string|false
        {
            return str_ends_with($class, 'CapacityCalculator') ? '/vendor/fork/CapacityCalculator.php' : false;
        }
    }
}

namespace {
    require __DIR__ . '/../support/app.inc';
    require __DIR__ . '/../support/composer.inc';

    install(false);
    checkTakeover(false, 'fork');
}
?>
--EXPECT--
ok
