//! What the pool has yet to take, worked out once a reading so that each calculation is cheap.

use rustc_hash::FxHashMap;

use super::reserve::{Census, Reserve};
use super::{Pool, Profile};
use crate::reading::{Pid, Workload};

/// The workers that are still growing into their footprint, and what that will take.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Settling {
    pub workers: usize,
    pub charge_mb: f64,
}

#[derive(Clone, Debug, Default)]
pub struct Ledger {
    pub reserve: Reserve,
    /// The running total of the settling workers' charges, oldest first.
    settling_mb: Vec<f64>,
    next_worker_mb: FxHashMap<Workload, f64>,
    heaviest: Option<Workload>,
    heaviest_live: Option<Workload>,
    /// The usage that was not the workers', at the last reading and at the one before.
    others_mb: [Option<f64>; 2],
}

impl Ledger {
    /// The first `at_most` of the settling workers.
    pub fn settling(&self, at_most: usize) -> Settling {
        let charged = &self.settling_mb[..at_most.min(self.settling_mb.len())];
        Settling {
            workers: charged.len(),
            charge_mb: charged.last().copied().unwrap_or(0.0),
        }
    }

    /// Workers and usage are read a moment apart. A peak that ended in between would pass for
    /// room, and would show as a sudden fall in what everyone else uses.
    pub fn doubt_mb(&self) -> f64 {
        match self.others_mb {
            [Some(now), Some(before)] => (before - now).max(0.0).min(self.reserve.passing_mb),
            _ => 0.0,
        }
    }
}

impl Pool {
    pub fn ledger(&self) -> &Ledger {
        &self.ledger
    }

    /// What the watched worker `pid` has yet to take of its own workload's estimate.
    pub fn owed_mb(&self, pid: Pid) -> Option<f64> {
        Some(self.workers[*self.places.get(&pid)?].owed_mb)
    }

    /// The profile that a new worker would follow, and what it adds to the plausible peak.
    /// One of no named workload, as in a cluster heartbeat, could be of the heaviest.
    pub fn next_worker(&self, workload: Option<&str>) -> Option<(&Profile, f64)> {
        let workload = workload.or(self.ledger.heaviest.as_deref())?;
        let profile = self.profile(workload)?;
        let known = self.ledger.next_worker_mb.get(workload).copied();
        Some((profile, known.unwrap_or(profile.shape().peak_mb)))
    }

    /// As [`Self::next_worker`], for the heaviest workload that has a worker now.
    pub fn next_live_worker(&self) -> Option<(&Profile, f64)> {
        self.next_worker(Some(self.ledger.heaviest_live.as_deref()?))
    }

    /// Notes the usage that goes with the last reading of the workers.
    pub fn note_usage(&mut self, used_mb: f64) {
        let resident_mb: f64 = self.workers().map(|worker| worker.resident_mb).sum();
        self.ledger.others_mb = [Some(used_mb - resident_mb), self.ledger.others_mb[0]];
    }

    /// Draws up the ledger. `estimate_mb` gives the cost of a worker of each live workload.
    pub fn price(
        &mut self,
        settle_seconds: i64,
        mut estimate_mb: impl FnMut(&Workload, &Self) -> f64,
    ) {
        let mut prices: FxHashMap<Workload, f64> = FxHashMap::default();
        for worker in self.workers() {
            if !prices.contains_key(&worker.workload) {
                let mb = estimate_mb(&worker.workload, self);
                let profile = self.profile(&worker.workload);
                prices.insert(
                    worker.workload.clone(),
                    profile.map_or(mb, |p| p.settled_mb(mb)),
                );
            }
        }
        self.profiles
            .values_mut()
            .for_each(|profile| profile.census = Census::default());

        let mut ledger = Ledger {
            others_mb: self.ledger.others_mb,
            ..Ledger::default()
        };
        for tracked in &mut self.workers {
            let worker = &tracked.worker;
            tracked.owed_mb = (prices[&worker.workload] - worker.resident_mb).max(0.0);
            let charge_mb = (worker.age < settle_seconds as f64).then_some(tracked.owed_mb);
            let so_far_mb = ledger.settling_mb.last().copied().unwrap_or(0.0);
            ledger
                .settling_mb
                .extend(charge_mb.map(|mb| so_far_mb + mb));
            if let Some(profile) = self.profiles.get_mut(&worker.workload) {
                profile.census.count(worker, profile.shape(), charge_mb);
            }
        }
        for (workload, profile) in self.profiles.iter().filter(|(_, p)| p.census.workers > 0) {
            ledger.reserve += profile.census.reserve(profile.shape());
            let next_mb = profile.census.next_worker_mb(profile.shape());
            ledger.next_worker_mb.insert(workload.clone(), next_mb);
        }
        let heaviest = |at_least: usize| {
            let profiles = self
                .profiles
                .iter()
                .filter(|(_, p)| p.census.workers >= at_least);
            let heaviest = profiles.max_by_key(|(_, profile)| profile.shape().peak_mb as u64);
            heaviest.map(|(workload, _)| workload.clone())
        };
        (ledger.heaviest, ledger.heaviest_live) = (heaviest(0), heaviest(1));
        self.ledger = ledger;
    }
}
