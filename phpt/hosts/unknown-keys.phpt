--TEST--
Lines that a later kernel may add, even ones that resemble known keys, change nothing
--FILE--
<?php
require __DIR__ . '/../support/app.inc';

$strangers = "new_key 7\nNewKey:\t7 kB\nno_value\n\n\xff\xfe 1\noom_kill_soon 77\nnot_oom_kill 77\ninactive_file_huge 4096\nMemTotalish: 4 kB\nCpus_allowed_list_old:\t0\n";
$keyed = '~(meminfo|status|/stat|mountinfo|self/cgroup|\.stat|\.events|\.oom_control|\.pressure)$~';

foreach (Root::fixtures() as $name => ['files' => $files]) {
    $root = Root::of($name);
    foreach (preg_grep($keyed, array_keys($files)) as $file) {
        foreach (['before' => $strangers . $files[$file], 'after' => $files[$file] . $strangers] as $where => $text) {
            $root->put([$file => $text]);
            check("{$name}, with strangers {$where} the lines of {$file}", reading(), labelled($name));
        }
        $root->put([$file => $files[$file]]);
    }
}
?>
--EXPECT--
ok
