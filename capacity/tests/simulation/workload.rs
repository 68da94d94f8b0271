//! What the simulated queues hold. `docs/results.md` describes each workload.

use std::collections::VecDeque;

use fastrand::Rng;

const BATCH_JOBS: u32 = 200;
const BATCH_EVERY_SECONDS: f64 = 600.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Workload {
    Steady,
    Sawtooth,
    Child,
    Rare,
    Mixed,
    Batches,
    Bursts,
    TwoQueues,
    OftenIdle,
    OomGroup,
    IdleThenChildren,
    LatePeak,
    ClusterFlood,
    Outlier,
    QuietQueues,
    Tenants,
    OneJobWorkers,
    LongJob,
    LongJobsApart,
    Leak,
    SlowNeighbour,
    SuddenNeighbour,
    Tmpfs,
    LogNormal,
    GrowingExport,
}

use Workload::*;

pub const ALL: [Workload; 25] = [
    Steady,
    Sawtooth,
    Child,
    Rare,
    Mixed,
    Batches,
    Bursts,
    TwoQueues,
    OftenIdle,
    OomGroup,
    IdleThenChildren,
    LatePeak,
    ClusterFlood,
    Outlier,
    QuietQueues,
    Tenants,
    OneJobWorkers,
    LongJob,
    LongJobsApart,
    Leak,
    SlowNeighbour,
    SuddenNeighbour,
    Tmpfs,
    LogNormal,
    GrowingExport,
];

/// Where a job puts the memory that it takes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Place {
    #[default]
    Worker,
    Child,
    Tmpfs,
}

/// Waits, holds `mb` for `peak_seconds`, and waits again.
#[derive(Clone, Copy, Debug, Default)]
pub struct Job {
    pub class: &'static str,
    pub mb: f64,
    pub place: Place,
    pub lead_seconds: f64,
    pub peak_seconds: f64,
    pub tail_seconds: f64,
}

impl Job {
    fn light(seconds: f64) -> Self {
        Self {
            class: "Light",
            tail_seconds: seconds,
            ..Self::default()
        }
    }

    fn heavy(mb: f64, peak_seconds: f64) -> Self {
        Self {
            class: "Heavy",
            mb,
            peak_seconds,
            ..Self::default()
        }
    }
}

/// A queue's `workers.min`, and the workers that its strategy wants while it has jobs.
#[derive(Clone, Copy, Debug)]
pub struct Demand {
    pub min: usize,
    pub wanted: usize,
}

impl Workload {
    pub fn worker_mb(self) -> f64 {
        if self == OomGroup { 260.0 } else { 56.0 }
    }

    /// A job that drops its peak early holds its claim throughout, so a pool sized for its worst is the measure.
    pub fn early_peak_mb(self) -> Option<f64> {
        matches!(self, Sawtooth | Child | TwoQueues | OftenIdle).then_some(300.0)
    }

    /// In the order in which the manager evaluates them. The last is the main one.
    pub fn queues(self, limit_mb: f64) -> Vec<Demand> {
        let workers = |share: f64, each_mb: f64| ((limit_mb * share / each_mb) as usize).max(1);
        let up_to = |wanted| Demand { min: 1, wanted };
        let mut queues = match self {
            TwoQueues => vec![up_to(workers(0.25, 56.0))],
            LongJobsApart => vec![up_to(workers(0.25, 406.0))],
            QuietQueues => vec![up_to(1); 6],
            // Thirty idle workers would not fit in 1 GB.
            Tenants => {
                let count = workers(1.0, 136.0).min(30);
                return vec![
                    Demand {
                        min: 0,
                        wanted: workers(1.0, 56.0 * count as f64)
                    };
                    count
                ];
            }
            _ => Vec::new(),
        };
        queues.push(up_to(usize::MAX));
        queues
    }

    pub fn has_jobs(self, now: f64) -> bool {
        match self {
            OftenIdle => now % 900.0 < 600.0,
            Bursts => now % 300.0 < 60.0,
            IdleThenChildren | LatePeak => now >= 60.0,
            _ => true,
        }
    }

    /// While a worker runs jobs.
    pub fn leak_mb_per_second(self) -> f64 {
        if self == Leak { 5.0 / 60.0 } else { 0.0 }
    }

    pub fn neighbour_mb(self, now: f64, limit_mb: f64) -> f64 {
        let quarter_mb = limit_mb / 4.0;
        match self {
            SuddenNeighbour if now < 1800.0 => quarter_mb,
            SuddenNeighbour => 2.0 * quarter_mb,
            SlowNeighbour => quarter_mb * (1.0 + (now / 3600.0).min(1.0)),
            _ => 0.0,
        }
    }
}

/// One queue. Jobs are made as they are looked at or popped.
pub struct Backlog {
    workload: Workload,
    queue: usize,
    is_main: bool,
    rng: Rng,
    next: VecDeque<Job>,
    made: u64,
    next_batch: f64,
    batch_left: u32,
}

impl Backlog {
    pub fn new(workload: Workload, queue: usize, is_main: bool, rng: Rng) -> Self {
        Self {
            workload,
            queue,
            is_main,
            rng,
            next: VecDeque::new(),
            made: 0,
            next_batch: 0.0,
            batch_left: 0,
        }
    }

    pub fn look(&mut self, now: f64, count: usize) -> impl Iterator<Item = &Job> {
        while self.next.len() < count
            && let Some(job) = self.make(now)
        {
            self.next.push_back(job);
        }
        self.next.iter().take(count)
    }

    pub fn pop(&mut self, now: f64) -> Option<Job> {
        self.next.pop_front().or_else(|| self.make(now))
    }

    fn make(&mut self, now: f64) -> Option<Job> {
        let is_quiet = self.workload == QuietQueues && !self.is_main;
        // The quiet queues' jobs come one after another.
        let is_due = self.made == 0 && now >= 10.0 * self.queue as f64;
        if !self.workload.has_jobs(now) || (is_quiet && !is_due) {
            return None;
        }
        if now >= self.next_batch {
            self.next_batch = now + BATCH_EVERY_SECONDS;
            self.batch_left = match self.workload {
                LongJob => 1,
                // The class is met once, and comes again after ten minutes of light jobs.
                ClusterFlood if self.made == 0 => 1,
                _ => BATCH_JOBS,
            };
        }
        let in_batch = self.batch_left > 0;
        self.batch_left = self.batch_left.saturating_sub(1);
        self.made += 1;

        let heavy = Job::heavy(350.0, 4.0);
        let sawtooth = Job {
            tail_seconds: 7.0,
            ..Job::heavy(300.0, 3.0)
        };
        let job = match self.workload {
            // As long as the other queue's, so that neither's jobs swamp the count.
            TwoQueues if !self.is_main => Job::light(10.0),
            LongJobsApart if !self.is_main => Job::heavy(350.0, 600.0),
            QuietQueues if is_quiet => Job::heavy(145.0, 4.0),
            Rare | Bursts | Tenants if self.rng.u8(..100) == 0 => heavy,
            Mixed if self.rng.u8(..100) < 15 => heavy,
            Batches if in_batch => heavy,
            ClusterFlood if in_batch => Job::heavy(339.0, 4.0),
            LongJob if in_batch => Job::heavy(350.0, 600.0),
            Outlier if self.made == 1 => heavy,
            Sawtooth | TwoQueues | OftenIdle => sawtooth,
            Child => Job {
                place: Place::Child,
                ..sawtooth
            },
            IdleThenChildren => Job {
                place: Place::Child,
                ..Job::heavy(250.0, 3.0)
            },
            LatePeak => Job {
                lead_seconds: 8.0,
                ..Job::heavy(300.0, 2.0)
            },
            Tmpfs => Job {
                place: Place::Tmpfs,
                ..Job::heavy(140.0, 2.0)
            },
            LogNormal => Job::heavy(50.0 * (0.6 * self.normal()).exp(), 2.0),
            GrowingExport => Job::heavy(100.0 + now / 18.0, 4.0),
            _ => Job::light(2.0),
        };
        Some(Job {
            lead_seconds: self.vary(job.lead_seconds),
            peak_seconds: self.vary(job.peak_seconds),
            tail_seconds: self.vary(job.tail_seconds),
            ..job
        })
    }

    pub fn vary(&mut self, seconds: f64) -> f64 {
        seconds * (0.75 + self.rng.f64() / 2.0)
    }

    fn normal(&mut self) -> f64 {
        (-2.0 * (1.0 - self.rng.f64()).ln()).sqrt() * (std::f64::consts::TAU * self.rng.f64()).cos()
    }
}
