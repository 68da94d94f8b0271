--TEST--
The reader gives VmHWM and VmRSS in MB, or null
--FILE--
<?php
require __DIR__ . '/../support/app.inc';

$root = new Root();
$read = function (string $status) use ($root) {
    $root->put(['elsewhere/7/status' => $status]);
    $reader = reader(procRoot: "{$root->path}/elsewhere");

    return [$reader->peakMb(pid: 7), $reader->residentMb(pid: 7)];
};

check('unrounded', $read("VmHWM:\t  1537 kB\nVmRSS:\t 512 kB\n"), [1537 / 1024, 0.5]);
check('the first match counts', $read("VmHWM: 1024 kB\nVmHWM: 2048 kB\n"), [1.0, null]);
check('a last line needs no newline', $read('VmRSS: 0 kB'), [null, 0.0]);
check('a tab may precede the unit', $read("VmHWM:\t1024\tkB\n"), [1.0, null]);
foreach (['', "VmHWM: 10", "VmHWM: 10 MB\n", "VmHWM: -10 kB\n", "VmHWM: many kB\n", "xVmHWM: 10 kB\n"] as $status) {
    check('nothing in ' . json_encode($status), $read($status), [null, null]);
}
check('no such folder', [reader('/nowhere')->peakMb(7), reader("no\0where")->peakMb(7)], [null, null]);
?>
--EXPECT--
ok
