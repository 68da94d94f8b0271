--TEST--
A file that is missing, empty or cut short loses its own figure and no other
--FILE--
<?php
require __DIR__ . '/../support/app.inc';

const MEMORY = ['memory_limit_mb', 'memory_scope', 'memory_used_mb'];

/** The figures that come from this file. */
function figuresOf(string $file, string $text, array $labelled, bool $hasUsageFile): array
{
    return match (basename($file)) {
        'cgroup', 'mountinfo' => [...($labelled['memory_scope'] === 'host' ? [] : MEMORY), 'cores', 'oom_kills'],
        'meminfo' => $labelled['memory_scope'] === 'host' ? MEMORY : [],
        'memory.max', 'memory.high', 'memory.limit_in_bytes' => MEMORY,
        'memory.stat' => str_contains($text, 'hierarchical_memory_limit') ? MEMORY : ['memory_used_mb'],
        'memory.current', 'memory.usage_in_bytes' => ['memory_used_mb'],
        'memory.events', 'memory.oom_control', 'vmstat' => ['oom_kills'],
        'cpu.max', 'cpu.cfs_quota_us', 'cpu.cfs_period_us', 'online', 'stat' => ['cores'],
        'status' => $file === 'proc/self/status' ? ['cores'] : ($hasUsageFile ? [] : ['memory_used_mb']),
        default => [],
    };
}

foreach (Root::fixtures() as $name => ['files' => $files]) {
    $root = Root::of($name);
    $labelled = labelled($name);
    $hasUsageFile = preg_grep('~/memory\.(current|usage_in_bytes)$~', array_keys($files)) !== [];
    foreach ($files as $file => $text) {
        $kept = array_diff_key($labelled, array_flip(figuresOf($file, $text, $labelled, $hasUsageFile)));
        $damages = ['missing' => null, 'empty' => '', 'halved' => substr($text, 0, strlen($text) >> 1), 'clipped' => substr($text, 0, -2)];
        foreach ($damages as $damage => $rest) {
            $root->put([$file => $rest]);
            $reading = reading();
            $claim = "{$name}, with {$file} {$damage}";
            check($claim, array_intersect_key($reading, $kept), $kept);
            // Half a number is a smaller number. Whole pages are taken for a file written without its newline.
            $wholePages = is_numeric($rest) && (int) $rest % 4096 === 0;
            check("{$claim}, has no lower limit", $wholePages || $reading['memory_scope'] === 'fallback' || $reading['memory_limit_mb'] >= $labelled['memory_limit_mb']);
        }
        $root->put([$file => $text]);
    }
}
?>
--EXPECT--
ok
