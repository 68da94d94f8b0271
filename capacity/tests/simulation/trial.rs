//! An hour of one workload under one limit, for each of the seeds.

use std::iter::Sum;

use capacity::settings::Limits;

use crate::container::{Container, MANAGER_MB};
use crate::manager::{Manager, Policy};
use crate::workload::Workload;

pub const SEEDS: std::ops::Range<u64> = 0..20;
const HOUR: f64 = 3600.0;
const CYCLE_SECONDS: f64 = 5.0;

/// The longest job. A fixed pool is started over this time, so that its first peaks are apart.
const STAGGER_SECONDS: f64 = 10.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Start {
    /// One worker is wanted until it has been seen at its worst. Then the hour begins.
    Warm,
    Cold,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Outcome {
    pub jobs: u64,
    pub kills: u64,
}

impl Sum for Outcome {
    fn sum<I: Iterator<Item = Self>>(outcomes: I) -> Self {
        outcomes.fold(Self::default(), |a, b| Self {
            jobs: a.jobs + b.jobs,
            kills: a.kills + b.kills,
        })
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Trial {
    pub workload: Workload,
    pub limit_mb: f64,
}

impl Trial {
    pub fn scaled(self, policy: Policy, start: Start) -> Outcome {
        SEEDS.map(|seed| self.scale(policy, start, seed)).sum()
    }

    /// The largest size that no seed kills, and whose mean use is under `max_memory_percent`.
    pub fn best_fixed(self) -> (usize, Outcome) {
        let (mut best, mut too_many) = (
            (0, Outcome::default()),
            ((self.limit_mb - MANAGER_MB) / self.workload.worker_mb()) as usize + 1,
        );
        while too_many - best.0 > 1 {
            let size = best.0.midpoint(too_many);
            match SEEDS.map(|seed| self.fix(size, seed)).sum() {
                Some(outcome) => best = (size, outcome),
                None => too_many = size,
            }
        }
        best
    }

    fn scale(self, policy: Policy, start: Start, seed: u64) -> Outcome {
        let mut container = Container::new(self.workload, self.limit_mb, seed);
        let mut manager = Manager::new(policy);
        // The formula watches nothing, so ours looks on to give both the same warm-up.
        let mut onlooker = Manager::new(Policy::Ours);
        while start == Start::Warm && onlooker.known_peak_mb() < self.workload.worst_mb() {
            manager.cycle(&mut container, 1);
            onlooker.cycle(&mut container, 1);
            container.run_for(CYCLE_SECONDS);
        }
        let (end, jobs_before) = (container.now + HOUR, container.jobs);
        while container.now < end {
            let wanted = if self.workload.has_jobs(container.now) {
                usize::MAX
            } else {
                1
            };
            let restarts = container.restarts;
            manager.cycle(&mut container, wanted);
            container.run_for(CYCLE_SECONDS);
            if container.restarts > restarts {
                manager = Manager::new(policy);
            }
        }
        Outcome {
            jobs: container.jobs - jobs_before,
            kills: container.kills,
        }
    }

    /// `None` if the pool is too large.
    fn fix(self, size: usize, seed: u64) -> Option<Outcome> {
        let mut container = Container::new(self.workload, self.limit_mb, seed);
        container.resize(true, self.workload.side_workers(self.limit_mb));
        for started in 1..=size {
            container.resize(false, started);
            container.run_for(STAGGER_SECONDS / size as f64);
        }
        while container.now < HOUR && container.kills == 0 {
            container.run_for(CYCLE_SECONDS.min(HOUR - container.now));
        }
        let allowed_mb = self.limit_mb * Limits::default().max_memory_percent as f64 / 100.0;
        (container.kills == 0 && container.usage / HOUR <= allowed_mb).then_some(Outcome {
            jobs: container.jobs,
            kills: 0,
        })
    }
}
