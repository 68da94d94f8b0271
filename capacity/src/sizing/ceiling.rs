//! The ceiling on a host's workers: the least of its bounds.

use std::cmp::Ordering;

use bytemuck::{CheckedBitPattern, NoUninit};

use super::estimate::Estimate;
use super::formulas::{ByCpu, ByMemory, Charges};
use super::scopes::Scopes;
use crate::reading::Reading;
use crate::settings::Limits;

/// The ceiling when nothing can be read.
pub const BLIND_WORKERS: i64 = 5;

/// A worker, and its sampling thread or one child.
const TASKS_PER_WORKER: i64 = 2;

/// What a ceiling depends on, besides the reading and the settings.
#[derive(Clone, Copy, Debug)]
pub struct Situation {
    /// The workers that the caller counts, which may be one queue's only.
    pub current: i64,
    /// Those of them that started after the reading.
    pub spawned: i64,
    /// Those that wait for memory, of the workload that would grow.
    pub waiting: usize,
    /// How many more it could use, where spare workers have lately left it.
    pub room_for: Option<usize>,
    pub estimate: Estimate,
    pub cpu_percent: f64,
    pub charges: Charges,
    pub hold: Option<i64>,
    /// Set where the next worker would be a first one, with its idle size in MB.
    pub first_worker: Option<(Rule, f64)>,
}

#[derive(Clone, Copy, Debug, PartialEq, CheckedBitPattern, NoUninit)]
#[repr(u8)]
pub enum Bound {
    Cpu,
    Memory,
    Waiting,
    Tasks,
    OomHold,
    Spare,
}

impl Bound {
    pub fn name(self) -> &'static str {
        match self {
            Self::Cpu => "cpu",
            Self::Memory => "memory",
            Self::Waiting => "waiting_workers",
            Self::Spare => "spare_workers",
            Self::Tasks => "tasks",
            Self::OomHold => "oom_hold",
        }
    }
}

/// Why one more worker is admitted than the bounds allow.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rule {
    EmptyQueue,
    EmptyPool,
}

impl Rule {
    pub fn name(self) -> &'static str {
        match self {
            Self::EmptyQueue => "empty_queue",
            Self::EmptyPool => "empty_pool",
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Ceiling {
    pub workers: i64,
    pub bound: Bound,
    /// The package's limiting factor. It has no word for our bounds, so they count as memory.
    pub factor: &'static str,
    pub cpu: ByCpu,
    pub memory: ByMemory,
    pub waiting: usize,
    pub rule: Option<Rule>,
}

impl Ceiling {
    pub fn new(situation: &Situation, reading: &Reading, limits: &Limits) -> Self {
        let Situation {
            current,
            estimate,
            charges,
            waiting,
            ..
        } = *situation;
        let scopes = Scopes::new(&reading.memory, limits.memory_limit_mb);
        let (cores, percent) = (reading.cores.count, situation.cpu_percent);
        let mut cpu = ByCpu::new(current, estimate.cpu, cores, percent, limits);
        let mut memory = ByMemory::new(current, estimate.memory, &scopes, charges, limits);
        let by_tasks = reading.spare_tasks.as_ref().map(|spare| {
            let room_for = (spare.count / TASKS_PER_WORKER).saturating_sub(situation.spawned);
            current.saturating_add(room_for.max(0))
        });

        // Of equal bounds, the first is named.
        let bounds = [
            (Bound::Waiting, (waiting > 0).then_some(current)),
            (Bound::Memory, Some(memory.workers)),
            (Bound::Cpu, Some(cpu.workers)),
            (
                Bound::Spare,
                situation
                    .room_for
                    .map(|more| current.saturating_add(more as i64)),
            ),
            (Bound::Tasks, by_tasks),
            (Bound::OomHold, situation.hold),
        ];
        let (bound, least) = (bounds.into_iter())
            .filter_map(|(bound, workers)| Some((bound, workers?)))
            .min_by_key(|&(_, workers)| workers)
            .expect("CPU and memory are always bounds");
        if bound != Bound::Cpu {
            memory.workers = least;
        }
        let factor = match cpu.workers.cmp(&memory.workers) {
            Ordering::Less => "cpu",
            Ordering::Greater => "memory",
            Ordering::Equal => "balanced",
        };

        let rule = situation.first_worker.and_then(|(rule, idle_mb)| {
            let free_mb = scopes.free_mb(|_| 0.0) - charges.claims_mb - charges.settling_mb;
            let can_start = idle_mb <= free_mb && by_tasks.is_none_or(|most| most > current);
            (least <= current && can_start).then_some(rule)
        });
        let workers = rule.map_or(least, |_| current.max(0).saturating_add(1));
        cpu.workers = cpu.workers.max(workers);
        memory.workers = memory.workers.max(workers);
        Self {
            workers: workers.max(0),
            bound,
            factor,
            cpu,
            memory,
            waiting,
            rule,
        }
    }
}
