//! What the simulated workers do.

use fastrand::Rng;

const BATCH_JOBS: u32 = 200;
const BATCH_EVERY_SECONDS: f64 = 600.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Workload {
    Steady,
    Sawtooth,
    Child,
    Rare,
    Batches,
    TwoQueues,
    OftenIdle,
    OomGroup,
    Leak,
    Neighbour,
}

/// Takes `extra_mb` for `peak_seconds`, and then waits.
#[derive(Clone, Copy, Debug, Default)]
pub struct Job {
    pub extra_mb: f64,
    pub peak_seconds: f64,
    pub wait_seconds: f64,
}

impl Workload {
    pub fn worker_mb(self) -> f64 {
        if self == Self::OomGroup { 260.0 } else { 56.0 }
    }

    /// What a worker holds at its worst, where that has an end.
    pub fn worst_mb(self) -> f64 {
        self.worker_mb()
            + match self {
                Self::Sawtooth | Self::Child | Self::TwoQueues | Self::OftenIdle => 300.0,
                Self::Rare | Self::Batches => 350.0,
                _ => 0.0,
            }
    }

    /// The `workers.max` of a steady queue that runs beside the main one: a quarter of the limit.
    pub fn side_workers(self, limit_mb: f64) -> usize {
        if self == Self::TwoQueues {
            (limit_mb / 4.0 / self.worker_mb()) as usize
        } else {
            0
        }
    }

    pub fn has_jobs(self, now: f64) -> bool {
        self != Self::OftenIdle || now % 900.0 < 600.0
    }

    pub fn leak_mb_per_second(self) -> f64 {
        if self == Self::Leak { 5.0 / 60.0 } else { 0.0 }
    }

    pub fn neighbour_mb(self, now: f64, limit_mb: f64) -> f64 {
        match self {
            Self::Neighbour if now < 1800.0 => limit_mb / 4.0,
            Self::Neighbour => limit_mb / 2.0,
            _ => 0.0,
        }
    }
}

pub struct Backlog {
    workload: Workload,
    rng: Rng,
    next_batch: f64,
    batch_left: u32,
}

impl Backlog {
    pub fn new(workload: Workload, seed: u64) -> Self {
        Self {
            workload,
            rng: Rng::with_seed(seed),
            next_batch: 0.0,
            batch_left: 0,
        }
    }

    pub fn pop(&mut self, now: f64, side_queue: bool) -> Option<Job> {
        if now >= self.next_batch {
            (self.next_batch, self.batch_left) = (now + BATCH_EVERY_SECONDS, BATCH_JOBS);
        }
        let (light, heavy) = ((0.0, 0.0, 2.0), (350.0, 4.0, 0.0));
        let (extra_mb, peak, wait) = match self.workload {
            // As long as the other queue's, so that neither's jobs swamp the count.
            _ if side_queue => (0.0, 0.0, 10.0),
            Workload::Rare if self.rng.u8(..100) == 0 => heavy,
            Workload::Batches if self.batch_left > 0 => {
                self.batch_left -= 1;
                heavy
            }
            Workload::Sawtooth | Workload::Child | Workload::TwoQueues | Workload::OftenIdle => {
                (300.0, 3.0, 7.0)
            }
            _ => light,
        };
        let job = Job {
            extra_mb,
            peak_seconds: self.vary(peak),
            wait_seconds: self.vary(wait),
        };
        self.workload.has_jobs(now).then_some(job)
    }

    pub fn vary(&mut self, seconds: f64) -> f64 {
        seconds * (0.75 + self.rng.f64() / 2.0)
    }
}
