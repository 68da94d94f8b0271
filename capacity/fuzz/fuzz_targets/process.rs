//! A process's `stat`, `cmdline` and `environ`.
#![no_main]

use capacity::host::process::{self, Stat, WorkCommand};

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    if let Some(stat) = Stat::parse(text) {
        assert!(stat.started.is_finite() && stat.started >= 0.0);
    }
    // No name can pass for the fields after it.
    let named = |name: &[u8]| {
        let fields = b") S 7 1 1 0 -1 0 0 0 0 0 10 20 30 40 20 0 1 0 500 0 0\n";
        Stat::parse(&[b"8 (", name, fields].concat()).unwrap()
    };
    assert_eq!(named(text), named(b"php"));

    let command = WorkCommand::parse(text);
    let is_worker = process::entries(text).any(|argument| argument == b"queue:work");
    assert!(command.is_some() || !is_worker);
    assert!(command.is_none_or(|command| command.workload(text).contains(':')));
});
