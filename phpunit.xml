<?xml version="1.0" encoding="UTF-8"?>
<phpunit
    cacheDirectory="target/phpunit"
    failOnEmptyTestSuite="true"
    failOnRisky="true"
    failOnWarning="true"
    displayDetailsOnSkippedTests="true"
    displayDetailsOnTestsThatTriggerWarnings="true"
>
    <testsuites>
        <testsuite name="laravel">
            <directory>tests/laravel</directory>
        </testsuite>
        <testsuite name="admission">
            <directory>tests/admission</directory>
        </testsuite>
        <testsuite name="faults">
            <directory>tests/faults</directory>
        </testsuite>
        <testsuite name="package">
            <directory>tests/package</directory>
        </testsuite>
        <testsuite name="horizon">
            <directory>tests/horizon</directory>
        </testsuite>
    </testsuites>
</phpunit>
