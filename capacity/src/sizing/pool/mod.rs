//! What watching the workers has taught us. `docs/sizing.md` explains the model.

pub mod binomial;
mod children;
mod history;
mod ledger;
mod look;
mod profile;
mod reserve;
mod tracked;

use rustc_hash::FxHashMap;

pub use history::Shape;
pub use ledger::{Ledger, Settling};
pub use profile::Profile;

use super::estimate::TypicalPeak;
use super::oom_hold::KillCounter;
use crate::reading::{Pid, Reading, Watermark, Worker, Workload};
use tracked::Tracked;

/// Workloads that are remembered without a live worker.
pub const MAX_REMEMBERED: usize = 1024;

/// Less than this above the known peaks is the kernel's own bookkeeping.
const WATERMARK_NOISE_MB: f64 = 16.0;

/// The share of a limit at which the kernel is reclaiming cache to stay under it.
const FULL: f64 = 0.98;

#[derive(Clone, Debug, Default)]
pub struct Pool {
    /// Oldest first.
    workers: Vec<Tracked>,
    observed_at: f64,
    places: FxHashMap<Pid, usize>,
    profiles: FxHashMap<Workload, Profile>,
    /// Gone since the kill counter was last read.
    vanished: Vec<Tracked>,
    kills: KillCounter,
    watermark_mb: Option<f64>,
    floor: Option<TypicalPeak>,
    ledger: Ledger,
    /// The memory limit, when every measured job ran under it.
    pub limit_mb: Option<f64>,
    /// The measurements are laravel-queue-metrics': the package's own manager is running.
    pub metered: bool,
}

impl Pool {
    pub fn profile(&self, workload: &str) -> Option<&Profile> {
        self.profiles.get(workload)
    }

    pub fn profiles(&self) -> impl Iterator<Item = (&Workload, &Profile)> {
        self.profiles.iter()
    }

    pub fn workers(&self) -> impl ExactSizeIterator<Item = &Worker> {
        self.workers.iter().map(|tracked| &tracked.worker)
    }

    /// What the watched worker `pid` held at the last reading, if it was there for it.
    pub fn resident_mb(&self, pid: Pid) -> Option<f64> {
        let worker = &self.workers[*self.places.get(&pid)?].worker;
        Some(worker.resident_mb).filter(|&mb| mb > 0.0)
    }

    /// What workers typically peak at, across all workloads.
    pub fn floor(&self) -> Option<TypicalPeak> {
        self.floor
    }

    /// Whether a measurement is far above every peak of its workload, or above the limit itself.
    pub fn contradicts(&self, workload: &str, measured_mb: f64) -> bool {
        self.limit_mb.is_some_and(|limit_mb| measured_mb > limit_mb)
            || self
                .profile(workload)
                .is_some_and(|profile| profile.contradicts(measured_mb))
    }

    /// Takes in a reading of every live worker, oldest first.
    pub fn observe(&mut self, now: f64, workers: Vec<Worker>) {
        self.observed_at = now;
        let mut before: Vec<Option<Tracked>> = self.workers.drain(..).map(Some).collect();
        for worker in workers {
            let place = self.places.get(&worker.pid);
            let known =
                place.and_then(|&at| before[at].take_if(|t| t.worker.workload == worker.workload));
            self.workers.push(Tracked::new(worker, known.as_ref()));
        }
        self.places.clear();
        self.places.extend(
            self.workers
                .iter()
                .map(|tracked| tracked.worker.pid)
                .zip(0..),
        );
        self.vanished.extend(before.into_iter().flatten());
        // Nothing may ever read the counter, so only the latest are kept.
        self.vanished
            .drain(..self.vanished.len().saturating_sub(MAX_REMEMBERED));

        let mut by_workload: FxHashMap<&Workload, Vec<&Tracked>> = FxHashMap::default();
        for tracked in &self.workers {
            by_workload
                .entry(&tracked.worker.workload)
                .or_default()
                .push(tracked);
        }
        for (workload, workers) in by_workload {
            let profile = self.profiles.entry(workload.clone()).or_default();
            profile.observe(now, &workers);
        }
        self.forget(now);
        for profile in self.profiles.values_mut() {
            // What was inferred of children expires, with or without a live worker.
            if profile.last_seen == now || profile.children.exist() {
                profile.conclude(now);
            }
        }
        self.find_floor();
    }

    /// Takes in the reading of the host that followed the last reading of the workers.
    pub fn observe_host(&mut self, now: f64, reading: &Reading) {
        let mut vanished = std::mem::take(&mut self.vanished);
        let kills = self.kills.rise(reading.oom_kills);
        if let Some(kills) = kills {
            // Others may have exited by themselves. The OOM killer picks the largest.
            vanished.sort_by(|a, b| b.peak_mb.total_cmp(&a.peak_mb));
            vanished.truncate(kills.try_into().unwrap_or(usize::MAX));
            for victim in &vanished {
                if let Some(profile) = self.profiles.get_mut(&victim.worker.workload) {
                    profile.learn_from_kill(now, victim.needed_when_killed_mb(), vanished.len());
                    profile.conclude(now);
                }
            }
        }
        let watermark = reading.memory.watermark;
        let before_mb =
            std::mem::replace(&mut self.watermark_mb, watermark.map(|mark| mark.peak_mb));
        let risen = watermark.filter(|mark| before_mb.is_some_and(|before| mark.peak_mb > before));
        // Page cache fills a cgroup to its limit, and so would pass for a child. So would what a
        // vanished worker held.
        let limits = &reading.memory.cgroups;
        let is_full = |mark: &Watermark| limits.iter().any(|l| mark.peak_mb > l.limit_mb * FULL);
        if let Some(watermark) = risen.filter(|mark| vanished.is_empty() && !is_full(mark)) {
            self.infer_children(now, watermark);
        }
        if kills.is_some() || risen.is_some() {
            self.find_floor();
        }
    }

    /// Adds workers that started after usage was read, and so hold none of it. Says if any did.
    pub fn admit(&mut self, now: f64, listed: Vec<Worker>) -> bool {
        let before = self.workers.len();
        for worker in listed {
            if !self.places.contains_key(&worker.pid) {
                self.profiles
                    .entry(worker.workload.clone())
                    .or_default()
                    .last_seen = now;
                self.places.insert(worker.pid, self.workers.len());
                self.workers.push(Tracked::new(worker, None));
            }
        }
        self.workers.len() > before
    }

    /// Shares out what came and went, beyond the known peaks, among workers that run children.
    fn infer_children(&mut self, now: f64, watermark: Watermark) {
        let explained_mb: f64 = self
            .workers
            .iter()
            .map(|t| t.peak_mb - t.worker.resident_mb)
            .sum();
        let unexplained_mb = watermark.peak_mb - watermark.current_mb - explained_mb;
        let runs_children = |w: &&Worker| {
            self.profile(&w.workload)
                .is_some_and(|p| p.children.exist())
        };
        let each_mb = unexplained_mb / self.workers().filter(runs_children).count() as f64;
        for profile in self.profiles.values_mut() {
            if profile.children.exist() && profile.last_seen >= self.observed_at {
                let seen_mb = profile.history.floor().map_or(0.0, |floor| floor.mb);
                profile.children.bound(
                    now,
                    (each_mb > WATERMARK_NOISE_MB).then_some(seen_mb + each_mb),
                );
                profile.conclude(now);
            }
        }
    }

    /// Over the live workers or, when there is none, over the workloads that we remember.
    fn find_floor(&mut self) {
        let of = |profile: &Profile| profile.floor().map(|floor| floor.mb);
        let mut peaks: Vec<f64> = if self.workers.is_empty() {
            self.profiles.values().filter_map(of).collect()
        } else {
            let of_workload = |t: &Tracked| self.profile(&t.worker.workload).and_then(of);
            self.workers
                .iter()
                .map(|t| t.peak_mb.max(of_workload(t).unwrap_or(0.0)))
                .collect()
        };
        self.floor = TypicalPeak::of(&mut peaks);
    }

    fn forget(&mut self, now: f64) {
        let mut oldest_kept = now - history::MEMORY_SECONDS;
        let idle = self
            .profiles
            .values()
            .map(|profile| profile.last_seen)
            .filter(|&at| at < now);
        if self.profiles.len() > MAX_REMEMBERED {
            let mut idle: Vec<f64> = idle.collect();
            if idle.len() > MAX_REMEMBERED {
                let (_, &mut at, _) =
                    idle.select_nth_unstable_by(MAX_REMEMBERED / 4, f64::total_cmp);
                oldest_kept = oldest_kept.max(at);
            }
        }
        self.profiles
            .retain(|_, profile| profile.last_seen > oldest_kept);
    }
}
