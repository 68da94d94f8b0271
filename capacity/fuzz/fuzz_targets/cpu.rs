//! CPU lists, `/proc/stat` and pressure files. The first line is the list.
#![no_main]

use capacity::host::cpu_set::CpuSet;
use capacity::host::{cpu, keys};
use capacity::reading::CpuSample;

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    let mask = keys::lines(text).next().and_then(CpuSet::parse);
    if let Some(mask) = &mask {
        assert!(mask.count() > 0);
        assert_eq!(mask.shared_with(mask), mask.count());
    }
    for mask in [None, mask.as_ref()] {
        if let Some(CpuSample::Ticks { busy, total }) = cpu::ticks_sample(text, mask) {
            assert!(busy <= total);
        }
    }
    assert_ne!(cpu::listed(text), Some(0));
    assert!(cpu::pressure_seconds(text).is_none_or(|total| total.is_finite() && total >= 0.0));
});
