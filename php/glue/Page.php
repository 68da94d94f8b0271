<?php

declare(strict_types=1);

namespace QueueAutoscale\Glue;

use Symfony\Component\Console\Helper\Table;
use Symfony\Component\Console\Helper\TableStyle;
use Symfony\Component\Console\Output\OutputInterface;

/**
 * Draws a report's lines and tables. No name in them is taken for markup.
 *
 * @internal
 */
final class Page
{
    public static function draw(string $json, OutputInterface $output): void
    {
        /** @var list<array{spans?: list<list{string, string}>, headers?: list<string>, rows?: list<list<string>>}> $blocks */
        $blocks = \json_decode($json, true, flags: \JSON_THROW_ON_ERROR);
        foreach ($blocks as $block) {
            isset($block['rows'])
                ? self::table($block['headers'] ?? [], $block['rows'], $output)
                : self::line($block['spans'] ?? [], $output);
        }
    }

    /** @param list<list{string, string}> $spans Each is a style and its text. */
    public static function line(array $spans, OutputInterface $output): void
    {
        $line = '';
        foreach ($spans as [$style, $text]) {
            $isStyled = $style !== 'plain' && $output->isDecorated();
            $line .= $isStyled ? $output->getFormatter()->getStyle($style)->apply($text) : $text;
        }
        $output->writeln($line, OutputInterface::OUTPUT_RAW);
    }

    /**
     * @param list<string> $headers
     * @param list<list<string>> $rows
     */
    private static function table(array $headers, array $rows, OutputInterface $output): void
    {
        // Symfony's own escape() leaves a bracket that follows a backslash or another bracket.
        $escape = static fn(string $cell): string => \strtr($cell, ['<' => '\<', '>' => '\>']);
        $table = (new Table($output))->setHeaders($headers);
        foreach ($rows as $row) {
            $table->addRow(\array_map($escape, $row));
        }
        for ($column = 1; $column < \count($headers); $column++) {
            $table->setColumnStyle($column, (new TableStyle())->setPadType(\STR_PAD_LEFT));
        }
        $table->render();
    }
}
