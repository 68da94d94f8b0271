//! The key reader: `status`, `meminfo`, `memory.stat` and the files of one number.
#![no_main]

use capacity::host::process::Status;
use capacity::host::{keys, memory};

fn figures(text: &[u8]) -> [Option<f64>; 7] {
    let status = Status::parse(text);
    [
        status.peak_mb,
        status.resident_mb,
        status.swapped_mb,
        memory::of_host(text, &"meminfo".into()).0,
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
    if let (_, Some(host)) = memory::of_host(text, &"meminfo".into()) {
        assert!((0.0..=host.limit_mb).contains(&host.used_mb));
    }
    // A file cut short may lose a figure, but a figure that is kept is not half a number.
    let cut = &text[..text.len() / 2];
    let to_line_end = text[cut.len()..].iter().position(|&byte| byte == b'\n');
    let finished = &text[..to_line_end.map_or(text.len(), |rest| cut.len() + rest + 1)];
    for (cut, finished) in figures(cut).into_iter().zip(figures(finished)) {
        assert!(cut.is_none() || finished.is_none() || cut == finished);
    }
});
