//! Chooses each estimate: measured, else declared for the queue, else the default.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::estimate::{Estimate, Figure, MIN_CORES, MIN_MB, Origin, TypicalPeak};
use super::pool::Pool;
use crate::settings::{Declared, Limits};

/// Past this many queues, the quarter that were measured longest ago are forgotten.
pub const MAX_MEASURED: usize = 16_384;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Measured {
    cpu: Option<Figure>,
    memory: Option<Figure>,
    turn: u64,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Resolver {
    measured: FxHashMap<String, Measured>,
    turn: u64,
    peaks: FxHashMap<String, TypicalPeak>,
    pooled_peak: Option<TypicalPeak>,
}

#[derive(Clone, Copy, Debug)]
pub struct Resolved {
    pub estimate: Estimate,
    /// Measurements that the kernel contradicts.
    pub set_aside_mb: Option<f64>,
    pub set_aside_cores: Option<f64>,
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

    pub fn resolve(
        &self,
        workload: &str,
        declared: Declared,
        limits: &Limits,
        pool: &Pool,
    ) -> Resolved {
        let measured = self.measured.get(workload).copied().unwrap_or_default();
        let profile = pool.profile(workload);
        let set_aside_mb = self.set_aside_mb(workload, pool);
        let chain = |measured: Option<Figure>, declared: Option<f64>, default| {
            let declared = declared.map(|value| Figure::new(value, Origin::Config));
            measured
                .or(declared)
                .unwrap_or(Figure::new(default, Origin::Default))
        };
        let set_aside_cores = measured.cpu.map(|figure| figure.value).filter(|&cores| {
            profile.is_some_and(|p| p.look.saw_jobs() && p.cores_against(cores).is_some())
        });
        let believed_cpu = measured.cpu.filter(|_| set_aside_cores.is_none());
        let believed = measured.memory.filter(|_| set_aside_mb.is_none());
        let estimate = Estimate {
            cpu: chain(believed_cpu, declared.cores, limits.worker_cores).at_least(MIN_CORES),
            memory: chain(believed, declared.mb, limits.worker_mb)
                .floored_at(self.peaks.get(workload).copied())
                .floored_at(profile.and_then(|profile| profile.floor()))
                .at_least(MIN_MB),
        };
        Resolved {
            estimate,
            set_aside_mb,
            set_aside_cores,
        }
    }

    pub fn set_aside_mb(&self, workload: &str, pool: &Pool) -> Option<f64> {
        let measured_mb = self.measured.get(workload)?.memory?.value;
        pool.contradicts(workload, measured_mb)
            .then_some(measured_mb)
    }

    /// The default, floored across all the host's workers.
    pub fn for_host(&self, limits: &Limits, pool: &Pool) -> Estimate {
        Estimate {
            cpu: Figure::new(limits.worker_cores, Origin::Default),
            memory: Figure::new(limits.worker_mb, Origin::Default)
                .floored_at(self.pooled_peak)
                .floored_at(pool.floor())
                .at_least(MIN_MB),
        }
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
