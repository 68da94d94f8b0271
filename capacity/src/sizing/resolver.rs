//! What the package has measured of each workload, and the peaks that its manager has read.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::estimate::{Figure, TypicalPeak};

/// Past this many queues, the quarter that were measured longest ago are forgotten.
pub const MAX_MEASURED: usize = 16_384;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Measured {
    pub cpu: Option<Figure>,
    pub memory: Option<Figure>,
    turn: u64,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Resolver {
    measured: FxHashMap<String, Measured>,
    turn: u64,
    peaks: FxHashMap<String, TypicalPeak>,
    pooled_peak: Option<TypicalPeak>,
}

impl Resolver {
    pub fn measure_cpu(&mut self, workload: &str, cores: f64, samples: i64) {
        self.entry(workload).cpu = cores.is_finite().then(|| Figure::measured(cores, samples));
    }

    pub fn measure_memory(&mut self, workload: &str, mb: f64, samples: i64) {
        self.entry(workload).memory = mb.is_finite().then(|| Figure::measured(mb, samples));
    }

    /// Replaces all the peaks given before.
    pub fn observe_peaks(&mut self, by_workload: impl IntoIterator<Item = (String, Vec<f64>)>) {
        self.peaks.clear();
        let mut pooled = Vec::new();
        for (workload, mut peaks) in by_workload {
            peaks.retain(|mb| mb.is_finite());
            self.peaks
                .extend(TypicalPeak::of(&mut peaks).map(|peak| (workload, peak)));
            pooled.append(&mut peaks);
        }
        self.pooled_peak = TypicalPeak::of(&mut pooled);
    }

    pub fn measured(&self, workload: &str) -> Measured {
        self.measured.get(workload).copied().unwrap_or_default()
    }

    pub fn peak(&self, workload: &str) -> Option<TypicalPeak> {
        self.peaks.get(workload).copied()
    }

    pub fn pooled_peak(&self) -> Option<TypicalPeak> {
        self.pooled_peak
    }

    fn entry(&mut self, workload: &str) -> &mut Measured {
        if self.measured.len() >= MAX_MEASURED && !self.measured.contains_key(workload) {
            let mut turns: Vec<u64> = self.measured.values().map(|entry| entry.turn).collect();
            let (_, &mut oldest_kept, _) = turns.select_nth_unstable(MAX_MEASURED / 4);
            self.measured.retain(|_, entry| entry.turn >= oldest_kept);
            // Otherwise the slots of removed entries would in time double the table.
            self.measured.shrink_to_fit();
        }
        self.turn = self.turn.saturating_add(1);
        let entry = self.measured.entry(workload.to_owned()).or_default();
        entry.turn = self.turn;
        entry
    }
}
