//! What the record remembers, besides the seats.

use bytemuck::{Pod, Zeroable};

use super::{Entry, Name, Row, Table};
use crate::admission::crowd::Crowd;
use crate::admission::need::Need;
use crate::admission::seat::Key;
use crate::admission::sizes::Sizes;

/// Long enough to cover a weekly job.
const RECENT_SECONDS: f64 = 8.0 * 86_400.0;

/// A manager keeps room for a class that has come more than once, for this long.
const EXPECTED_SECONDS: f64 = 3600.0;

const SHRUNK_SECONDS: f64 = 300.0;

/// A workload's averages follow about this many jobs.
const WORKLOAD_RUN: u64 = 8;
const LEAK_RUN: u64 = 32;

/// Keyed by its name, within its app.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Class {
    pub entry: Entry,
    pub app: Key,
    pub name: Name<192>,
    pub sizes: Sizes,
    pub runs: u64,
    pub kills: u64,
    /// What a run leaves behind in a worker that has run the class before, and how many showed it.
    pub kept_mb: f64,
    pub kept_runs: u64,
}

impl Class {
    pub fn note_kept(&mut self, mb: f64) {
        self.kept_runs += 1;
        self.kept_mb += (mb - self.kept_mb) / self.kept_runs.min(LEAK_RUN) as f64;
    }
}

/// Keyed by `connection:queues` or `connection:group`, within its app.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Workload {
    pub entry: Entry,
    pub app: Key,
    pub name: Name<128>,
    /// A worker's private memory once it has booted.
    pub idle_mb: f64,
    pub runs: u64,
    pub finished_at: f64,
    /// 1 if its workers cannot look at their queue, so that every pop claims the heaviest class.
    pub is_blind: u64,
    /// These three are averages for each of the last few jobs.
    pub job_mb: f64,
    job_cpu_seconds: f64,
    job_seconds: f64,
    /// When a worker last left for its manager to replace later, and how many times in a row the
    /// manager has instead done so at once.
    pub left_at: f64,
    pub refills: u64,
    heaviest: [Met; 4],
    shrunk: Shrunk,
}

/// The workload as a spare worker left it.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
struct Shrunk {
    at: f64,
    workers: u64,
    cost_mb: f64,
}

#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
struct Met {
    class: Key,
    at: f64,
    runs: u64,
    need: Need,
}

impl Met {
    fn recent_need(&self, now: f64) -> Option<Need> {
        (self.class != 0 && (now - self.at).abs() < RECENT_SECONDS).then_some(self.need)
    }
}

impl Workload {
    pub fn new(app: Key, name: Name<128>, idle_mb: f64) -> Self {
        Self {
            app,
            name,
            idle_mb,
            ..Self::default()
        }
    }

    /// Enough for any of its recent classes. `None` until one has been measured.
    pub fn heaviest(&self, now: f64) -> Option<Need> {
        let needs = self.heaviest.iter().filter_map(|met| met.recent_need(now));
        needs.reduce(Need::or)
    }

    /// The heaviest claim that is worth keeping room for. For any other, spare workers leave.
    pub fn expected(&self, now: f64) -> Option<Need> {
        let is_expected = |met: &&Met| {
            self.is_blind == 1 || (met.runs > 1 && (now - met.at).abs() < EXPECTED_SECONDS)
        };
        let expected = self.heaviest.iter().filter(is_expected);
        expected
            .filter_map(|met| met.recent_need(now))
            .reduce(Need::or)
    }

    /// A job has begun, so `job_mb` is at least what it claimed.
    pub fn is_priced(&self) -> bool {
        self.runs > 0 || self.job_mb > 0.0
    }

    /// What a worker typically holds while it runs jobs.
    pub fn cost_mb(&self) -> f64 {
        self.idle_mb + self.job_mb
    }

    pub fn shrink_to(&mut self, now: f64, workers: usize) {
        self.shrunk = Shrunk {
            at: now,
            workers: workers as u64,
            cost_mb: self.cost_mb(),
        };
    }

    /// Spare workers that have left would only leave again, unless the jobs have become far lighter.
    pub fn useful_workers(&self, now: f64) -> Option<usize> {
        let Shrunk {
            at,
            workers,
            cost_mb,
        } = self.shrunk;
        let holds =
            workers > 0 && (now - at).abs() < SHRUNK_SECONDS && self.cost_mb() > cost_mb / 2.0;
        holds.then_some(workers as usize)
    }

    /// The cores that a worker uses while it runs jobs.
    pub fn cores(&self) -> Option<f64> {
        (self.job_seconds > 0.0).then(|| self.job_cpu_seconds / self.job_seconds)
    }

    pub fn meet(&mut self, now: f64, class: &Class, unseen_mb: f64) {
        let (need, runs, class) = (
            class.sizes.need(unseen_mb),
            class.runs + class.kills,
            class.entry.key,
        );
        let worst_mb = |met: &Met| met.recent_need(now).map_or(0.0, |need| need.worst_mb);
        let known = self.heaviest.iter().position(|met| met.class == class);
        let lighter = (self.heaviest.iter().map(worst_mb).enumerate())
            .filter(|&(_, mb)| mb < need.worst_mb)
            .min_by(|a, b| a.1.total_cmp(&b.1));
        if let Some(place) = known.or(lighter.map(|(place, _)| place)) {
            self.heaviest[place] = Met {
                class,
                at: now,
                runs,
                need,
            };
        }
    }

    pub fn forget(&mut self, class: Key) {
        for met in self.heaviest.iter_mut().filter(|met| met.class == class) {
            *met = Met::default();
        }
    }

    pub fn note_job(&mut self, now: f64, mb: f64, cpu_seconds: f64, seconds: f64) {
        self.runs += 1;
        self.finished_at = now;
        let weight = 1.0 / self.runs.min(WORKLOAD_RUN) as f64;
        self.job_mb += weight * (mb - self.job_mb);
        self.job_cpu_seconds += weight * (cpu_seconds - self.job_cpu_seconds);
        self.job_seconds += weight * (seconds - self.job_seconds);
    }
}

/// One memory limit, as its workers last read it. Its key is their seats' `pool`.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Limit {
    pub entry: Entry,
    pub limit_mb: f64,
    /// `limits.memory_limit_mb`, or 0.
    pub configured_mb: f64,
    /// What the workers can hold between them, by the last reading and by the one before.
    pub capacity_mb: [f64; 2],
    pub read_at: f64,
    /// When a worker last left to give memory back.
    pub left_at: f64,
    pub crowd: Crowd,
    pub kills: Kills,
}

impl Limit {
    /// A seat is written a moment after its memory is taken or freed, so one reading may be off.
    pub fn capacity_mb(&self) -> f64 {
        self.capacity_mb[0].min(self.capacity_mb[1])
    }
}

/// The kernel's counts of OOM kills at the last audit.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Kills {
    pub audited_at: f64,
    pub in_cgroup: i64,
    pub on_machine: i64,
    /// Kills whose victim has not been found yet, and when the last was counted.
    pub unmatched: i64,
    pub counted_at: f64,
}

/// The ids of the job that a seat runs. They are kept apart, as every pop reads every seat.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Label {
    pub id: Name<64>,
    pub uuid: Name<40>,
}

/// How often one kind of log line has been written lately.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct LogLine {
    pub entry: Entry,
    pub written: u64,
    pub suppressed: u64,
}

macro_rules! rows {
    ($($row:ident in $table:ident),*) => {$(
        impl Row for $row {
            const TABLE: Table = Table::$table;

            fn entry(&self) -> Entry {
                self.entry
            }
        }
    )*};
}

rows!(Class in Classes, Workload in Workloads, Limit in Limits, LogLine in LogLines);
