//! A setting, given as every key at once.
#![no_main]

use capacity::settings::{Config, Declared, LIMIT_KEYS, Limits, Raw};

struct Typed<'a>(&'a str);

impl Config for Typed<'_> {
    fn limit(&self, _: &str) -> Raw<'_> {
        Raw::Text(self.0.into())
    }

    fn resources(&self, _: &[u8]) -> [Raw<'_>; 2] {
        [self.limit("cpu_cores"), self.limit("memory_mb")]
    }

    fn clustered(&self) -> bool {
        false
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut ignored = Vec::new();
    let limits = Limits::read(&Typed(text), &mut ignored);
    if ignored.len() == LIMIT_KEYS.len() {
        assert_eq!(limits, Limits::default());
    }
    for percent in [limits.max_cpu_percent, limits.max_memory_percent] {
        assert!((0..=100).contains(&percent));
    }
    assert!(limits.settle_seconds >= 0 && limits.oom_backoff_seconds >= 0);

    let declared = Declared::read(&Typed(text), b"default", &mut ignored);
    let sizes = [Some(limits.worker_mb), limits.memory_limit_mb, declared.mb];
    for mb in sizes.into_iter().flatten() {
        assert!(mb.is_finite() && mb >= 0.0);
    }
    let cores = [limits.reserve_cores, limits.worker_cores];
    assert!(cores.into_iter().chain(declared.cores).all(f64::is_finite));
    // It goes into one line of a log.
    assert!(!ignored.iter().any(|it| it.value.contains(char::is_control)));
});
