//! One workload under one limit, for each of the seeds, with nothing learned at the start.

use capacity::settings::Limits;

use crate::container::{Container, MANAGER_MB, Outcome};
use crate::manager::{Manager, Policy};
use crate::workload::Workload;

/// Long enough for `--max-time` to end the first workers.
pub const SECONDS: f64 = 4200.0;
const CYCLE_SECONDS: f64 = 5.0;

/// A fixed pool is started over this time, so that its first peaks are apart.
const STAGGER_SECONDS: f64 = 10.0;

#[derive(Clone, Copy, Debug)]
pub struct Trial {
    pub workload: Workload,
    pub limit_mb: f64,
    pub seeds: u64,
}

impl Trial {
    pub fn scaled(self, policy: Policy) -> Vec<Outcome> {
        (0..self.seeds)
            .map(|seed| self.scale(policy, seed))
            .collect()
    }

    /// The largest size that no seed kills and whose mean use is under `max_memory_percent`, with its jobs.
    pub fn best_fixed(self) -> (usize, u64) {
        let jobs = |size| {
            (0..self.seeds)
                .map(|seed| self.fix(size, seed))
                .sum::<Option<u64>>()
        };
        let (worker_mb, side) = (
            self.workload.worker_mb(),
            self.side_workers().iter().sum::<usize>(),
        );
        let room_mb = self.limit_mb - MANAGER_MB - side as f64 * worker_mb;
        let worst_mb = worker_mb + self.workload.early_peak_mb().unwrap_or(0.0);
        let (mut best, mut too_many) = ((0, 0), (room_mb / worst_mb) as usize + 1);
        while too_many - best.0 > 1 {
            let size = best.0.midpoint(too_many);
            match jobs(size) {
                Some(jobs) => best = (size, jobs),
                None => too_many = size,
            }
        }
        (best.0 + side, best.1)
    }

    fn scale(self, policy: Policy, seed: u64) -> Outcome {
        let mut container =
            Container::new(self.workload, self.limit_mb, seed, policy == Policy::Ours);
        let mut manager = Manager::new(policy);
        while container.world.now < SECONDS {
            let restarts = container.restarts;
            manager.cycle(&mut container);
            container.run_for(CYCLE_SECONDS);
            if container.restarts > restarts {
                manager = Manager::new(policy);
            }
        }
        container.world.outcome
    }

    /// Each queue but the main one gets what it wants. Tenants have no main one.
    fn side_workers(self) -> Vec<usize> {
        let queues = self.workload.queues(self.limit_mb);
        let side = queues
            .iter()
            .take(queues.len() - 1)
            .filter(|_| self.workload != Workload::Tenants);
        side.map(|demand| demand.wanted).collect()
    }

    /// `None` if the pool is too large. It is refilled each cycle, as the others are.
    fn fix(self, size: usize, seed: u64) -> Option<u64> {
        let mut container = Container::new(self.workload, self.limit_mb, seed, false);
        let side = self.side_workers();
        let sharing = container.queues.len() - side.len();
        let fill = |container: &mut Container, size: usize| {
            let shares = (0..sharing).map(|queue| (size + queue) / sharing);
            for (queue, workers) in side.iter().copied().chain(shares).enumerate() {
                container.resize(queue, workers);
            }
        };
        for started in 1..=size {
            fill(&mut container, started);
            container.run_for(STAGGER_SECONDS / size as f64);
        }
        while container.world.now < SECONDS && container.world.outcome.kills == 0 {
            fill(&mut container, size);
            container.run_for(CYCLE_SECONDS.min(SECONDS - container.world.now));
        }
        let allowed_mb = self.limit_mb * Limits::default().max_memory_percent as f64 / 100.0;
        let outcome = container.world.outcome;
        (outcome.kills == 0 && container.usage / SECONDS <= allowed_mb)
            .then(|| outcome.jobs.iter().sum())
    }
}
