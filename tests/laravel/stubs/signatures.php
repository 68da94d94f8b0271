<?php

declare(strict_types=1);

// Prints the public signatures of the extension if it is loaded, and otherwise those of stubs/.

function signature(ReflectionFunctionAbstract $function): string
{
    $parameter = static fn(ReflectionParameter $p) => (
        "{$p->getType()} \${$p->name}" . ($p->isOptional() ? ' = ' . var_export($p->getDefaultValue(), true) : '')
    );

    return '(' . implode(', ', array_map($parameter, $function->getParameters())) . "): {$function->getReturnType()}";
}

function members(ReflectionClass $class): iterable
{
    $modifiers = static fn($of) => implode(' ', Reflection::getModifierNames($of->getModifiers()));

    yield "{$class->name} {$modifiers($class)} " . implode(',', $class->getInterfaceNames());
    foreach ($class->getConstants(ReflectionClassConstant::IS_PUBLIC) as $name => $value) {
        yield "{$class->name}::{$name} = " . json_encode($value);
    }
    foreach ($class->getProperties(ReflectionProperty::IS_PUBLIC) as $property) {
        yield "{$class->name}::\${$property->name} {$modifiers($property)} {$property->getType()}";
    }
    foreach ($class->getMethods(ReflectionMethod::IS_PUBLIC) as $method) {
        // Only the engine calls these two.
        if (in_array($method->name, ['__clone', '__serialize'], true)) {
            continue;
        }
        yield "{$class->name}::{$method->name} {$modifiers($method)} " . signature($method);
    }
}

$root = dirname(__DIR__, 3);
$loaded = extension_loaded('queue_autoscale');
foreach ($loaded ? [] : glob("{$root}/stubs/*.php") as $file) {
    require $file;
}
foreach ($loaded ? [...glob("{$root}/php/replaced/*.php"), ...glob("{$root}/php/values/*.php")] : [] as $file) {
    preg_match('/^namespace (.+);/m', file_get_contents($file), $namespace);
    class_exists("{$namespace[1]}\\" . basename($file, '.php'));
}

$lines = [];
foreach (preg_grep('/^(Cbox|QueueAutoscale)\\\\/', get_declared_classes()) as $class) {
    array_push($lines, ...members(new ReflectionClass($class)));
}
foreach (preg_grep('/^QueueAutoscale\\\\/i', array_merge(...array_values(get_defined_functions()))) as $name) {
    $function = new ReflectionFunction($name);
    $lines[] = $function->name . signature($function);
}
sort($lines);
echo implode("\n", $lines);
