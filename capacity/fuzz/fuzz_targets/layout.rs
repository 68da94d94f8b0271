//! `/proc/self/cgroup`, then a zero byte, then `/proc/self/mountinfo`.
#![no_main]

use std::path::{Component, Path};

use capacity::host::files::Files;
use capacity::host::layout::{Layout, MAX_DEPTH};

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    let mut parts = text.splitn(2, |&byte| byte == 0);
    let mut part = || parts.next().unwrap_or_default();
    let root = Path::new("/host");
    let layout = Layout::new(root, part(), part(), &mut Files::default());

    for hierarchy in [
        layout.memory,
        layout.cpu,
        layout.cpuacct,
        layout.pids,
        layout.unified,
    ] {
        let levels = hierarchy.levels;
        assert!(levels.len() <= MAX_DEPTH + 1);
        for level in &levels {
            assert!(level.starts_with(root));
            assert!(level.components().all(|part| part != Component::ParentDir));
        }
        for pair in levels.windows(2) {
            assert_eq!(pair[0].parent(), Some(pair[1].as_path()));
        }
    }
});
