//! The key reader: `status`, `meminfo`, `memory.stat`, `arcstats` and the files of one number.
#![no_main]

use capacity::host::process::Status;
use capacity::host::{keys, machine};

fn figures(text: &[u8]) -> [Option<f64>; 7] {
    let status = Status::parse(text);
    [
        status.peak_mb,
        status.resident_mb,
        status.swapped_mb,
        keys::kb_as_mb(text, "MemTotal:"),
        keys::bytes_as_mb(text, "inactive_file"),
        keys::count(text, "oom_kill").map(|kills| kills as f64),
        keys::single(text).map(|number| number as f64),
    ]
}

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    let whole = figures(text);
    for figure in whole.into_iter().chain([keys::single_mb(text)]).flatten() {
        assert!(figure.is_finite() && figure >= 0.0);
    }
    let total_mb = keys::kb_as_mb(text, "MemTotal:").unwrap_or(8192.0);
    if let Some(host) = machine::host(text, total_mb, &"meminfo".into()) {
        assert!((0.0..=host.limit_mb).contains(&host.used_mb));
        let rounding = host.limit_mb * 1e-9;
        let taken_mb = host.used_mb - host.reclaimable_mb;
        assert!((-rounding..=host.limit_mb + rounding).contains(&taken_mb));
    }
    assert!(machine::spare_arc_mb(text, total_mb).is_none_or(|mb| (0.0..=total_mb).contains(&mb)));
    // A file cut short may lose a figure, but a figure that is kept is not half a number.
    let cut = &text[..text.len() / 2];
    let to_line_end = text[cut.len()..].iter().position(|&byte| byte == b'\n');
    let finished = &text[..to_line_end.map_or(text.len(), |rest| cut.len() + rest + 1)];
    for (cut, finished) in figures(cut).into_iter().zip(figures(finished)) {
        assert!(cut.is_none() || finished.is_none() || cut == finished);
    }
});
