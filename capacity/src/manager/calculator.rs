//! What one `CapacityCalculator` keeps between calls.

use super::cycle::Cycle;
use crate::host::Host;
use crate::reading::Reading;
use crate::sizing::ceiling::BLIND_WORKERS;
use crate::sizing::cpu_load::CpuLoad;

/// How long a reading serves.
pub const CACHE_SECONDS: f64 = 4.0;

#[derive(Clone, Debug, Default)]
pub struct Calculator {
    pub(super) host: Option<Host>,
    pub(super) is_managers: bool,
    /// The last one that succeeded.
    pub(super) reading: Option<Reading>,
    pub(super) load: CpuLoad,
    pub(super) cycle: Option<Cycle>,
    pub(super) refreshed_at: Option<f64>,
}

impl Calculator {
    pub fn is_stale(&self, now: f64) -> bool {
        (self.refreshed_at).is_none_or(|then| now - then >= CACHE_SECONDS)
    }

    pub fn invalidate(&mut self) {
        self.refreshed_at = None;
    }

    pub fn oom_kills(&self) -> Option<i64> {
        self.reading.as_ref()?.oom_kills
    }

    /// The ceiling when a reading has failed. It takes no worker from a manager that had one before.
    pub fn blind_ceiling(&self, current: i64) -> i64 {
        if self.is_managers && self.reading.is_some() {
            BLIND_WORKERS.max(current)
        } else {
            BLIND_WORKERS
        }
    }

    /// Takes in a reading, or the lack of one.
    pub(super) fn observe(&mut self, now: f64, reading: Option<Reading>) {
        self.refreshed_at = None;
        let Some(new) = reading else {
            return self.load.forget_percent();
        };
        // Another source has other counters.
        if (self.reading.as_ref()).is_some_and(|old| old.cores.source != new.cores.source) {
            self.load.forget_baseline();
        }
        if let Some(sample) = new.cpu {
            self.load.observe(now, sample, new.cores.count);
        }
        self.reading = Some(new);
    }
}
