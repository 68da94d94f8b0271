//! The report that `explain()`, both commands and `php --ri` show. `docs/explain.md` has its keys.

use serde::Serialize;

use super::findings::Finding;
use super::wording;
use crate::admission::seat::{Key, State};
use crate::manager::cycle::Answer;
use crate::manager::pool::Pool;
use crate::reading::{Pid, Reading};
use crate::record::decision::Decision;
use crate::record::rows::Class;
use crate::settings::Limits;
use crate::sizing::ceiling::BLIND_WORKERS;
use crate::sizing::estimate;
use crate::sizing::formulas::ByMemory;
use crate::sizing::scopes::Scopes;

#[derive(Clone, Debug, Serialize)]
pub struct Report {
    pub in_manager: bool,
    /// These two are `None` when the host cannot be read.
    pub memory: Option<Memory>,
    pub cpu: Option<Cpu>,
    pub oom_kills: Option<i64>,
    pub workers: Vec<Workers>,
    pub estimates: Vec<Estimate>,
    pub ceiling: Ceiling,
    pub manager: Option<Manager>,
    /// The largest peak first.
    pub jobs: Vec<Job>,
    pub findings: Vec<Finding>,
}

impl Report {
    pub fn needs_action(&self) -> bool {
        self.findings.iter().any(|finding| finding.urgent)
    }

    pub fn estimate(&self, workload: &str) -> Option<&Estimate> {
        self.estimates.iter().find(|it| it.workload == workload)
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Memory {
    pub scope: &'static str,
    pub capped_by: Option<&'static str>,
    pub max_percent: i64,
    pub limit_mb: f64,
    pub used_mb: f64,
    pub reclaimable_mb: f64,
    pub reserved_mb: f64,
    pub free_mb: f64,
    pub settling_charge_mb: f64,
    pub peak_reserve_mb: f64,
    pub scopes: Vec<Scope>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Scope {
    pub scope: &'static str,
    pub limit_mb: f64,
    pub used_mb: f64,
    pub reclaimable_mb: f64,
    pub source: String,
    pub primary: bool,
}

impl Memory {
    pub fn new(memory: &ByMemory, scopes: &Scopes) -> Self {
        let each = scopes.all().map(|scope| Scope {
            scope: scope.kind.name(),
            limit_mb: scope.limit_mb,
            used_mb: scope.used_mb,
            reclaimable_mb: scope.reclaimable_mb,
            source: scope.source.to_owned(),
            primary: scope == scopes.primary,
        });
        Self {
            scope: memory.scope.name(),
            capped_by: memory.capped_by.map(|scope| scope.name()),
            max_percent: memory.max_percent,
            limit_mb: memory.limit_mb,
            used_mb: memory.used_mb,
            reclaimable_mb: memory.reclaimable_mb,
            reserved_mb: (scopes.primary.free_mb() - memory.headroom_mb).max(0.0),
            free_mb: memory.headroom_mb,
            settling_charge_mb: memory.charges.settling_mb,
            peak_reserve_mb: memory.reserve_mb,
            scopes: each.collect(),
        }
    }

    /// What a new worker cannot have. With the reserved and the free, it makes up the limit.
    pub fn taken_mb(&self) -> f64 {
        self.used_mb - self.reclaimable_mb
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Cpu {
    pub cores: f64,
    pub source: String,
    pub usage_percent: Option<f64>,
    pub max_percent: i64,
    pub reserve_cores: f64,
}

impl Cpu {
    pub fn new(reading: &Reading, usage_percent: Option<f64>, limits: &Limits) -> Self {
        Self {
            cores: reading.cores.count,
            source: reading.cores.source.to_string(),
            usage_percent,
            max_percent: limits.max_cpu_percent,
            reserve_cores: limits.reserve_cores,
        }
    }
}

/// The live workers of one workload. One that does not report is in `count` alone.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Workers {
    pub workload: String,
    pub count: usize,
    pub running: usize,
    pub waiting: usize,
    pub idle: usize,
    /// Private memory, so that the figures add up.
    pub resident_mb: f64,
    pub peak_mb: f64,
    pub longest_wait_seconds: f64,
}

impl Workers {
    /// By name.
    pub fn of(pool: &Pool, now: f64) -> Vec<Self> {
        let mut all = rustc_hash::FxHashMap::<Key, Self>::default();
        for seat in pool.sample.seats.iter().filter(|seat| seat.is_worker()) {
            let workers = all.entry(seat.workload).or_default();
            if let Some(row) = pool.row(seat.workload) {
                workers.workload = row.name.text().to_owned();
            }
            workers.add(seat.held_mb(), seat.resting_mb + seat.peak_mb);
            if seat.state == State::Running {
                workers.running += 1;
            } else if seat.is_waiting(now) {
                workers.waiting += 1;
                workers.longest_wait_seconds = workers.longest_wait_seconds.max(now - seat.since);
            } else {
                workers.idle += 1;
            }
        }
        for worker in &pool.sample.silent {
            let workers = all.entry(pool.key(&worker.workload)).or_default();
            workers.workload = worker.workload.to_string();
            workers.add(worker.private_mb, worker.peak_mb);
        }
        let mut all = Vec::from_iter(all.into_values());
        all.sort_by(|a, b| a.workload.cmp(&b.workload));
        all
    }

    fn add(&mut self, held_mb: f64, peak_mb: f64) {
        self.count += 1;
        self.resident_mb += held_mb;
        self.peak_mb = self.peak_mb.max(peak_mb).max(held_mb);
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Estimate {
    pub workload: String,
    pub memory_mb: f64,
    pub memory_source: &'static str,
    pub memory_samples: Option<i64>,
    pub cpu_cores: f64,
    pub cpu_source: &'static str,
    pub cpu_samples: Option<i64>,
}

impl Estimate {
    pub fn new(workload: &str, estimate::Estimate { cpu, memory }: estimate::Estimate) -> Self {
        Self {
            workload: workload.to_owned(),
            memory_mb: memory.value,
            memory_source: memory.origin.name(),
            memory_samples: memory.samples,
            cpu_cores: cpu.value,
            cpu_source: cpu.origin.name(),
            cpu_samples: cpu.samples,
        }
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Ceiling {
    /// `None` for the host as a whole.
    pub workload: Option<String>,
    pub workers: i64,
    pub bound_by: &'static str,
    pub cause: &'static str,
    pub by_cpu: Option<i64>,
    pub by_memory: Option<i64>,
    pub rule: Option<&'static str>,
    pub oom_hold: Option<i64>,
    pub reason: String,
}

impl Ceiling {
    pub fn new(workload: Option<&str>, answer: Option<&Answer>, oom_hold: Option<i64>) -> Self {
        let ceiling = answer.map(|answer| &answer.ceiling);
        Self {
            workload: workload.map(str::to_owned),
            workers: ceiling.map_or(BLIND_WORKERS, |it| it.workers),
            bound_by: ceiling.map_or(wording::UNREADABLE_FACTOR, |it| it.factor),
            cause: ceiling.map_or(wording::UNREADABLE_FACTOR, |it| it.bound.name()),
            by_cpu: ceiling.map(|it| it.cpu.workers),
            by_memory: ceiling.map(|it| it.memory.workers),
            rule: ceiling.and_then(|it| it.rule).map(|rule| rule.name()),
            oom_hold,
            reason: answer.map_or(wording::UNREADABLE.to_owned(), wording::reason),
        }
    }
}

/// The manager's own last decision.
#[derive(Clone, Debug, Serialize)]
pub struct Manager {
    pub pid: Pid,
    pub age_seconds: f64,
    pub workload: Option<String>,
    pub ceiling: i64,
    pub cause: &'static str,
    pub reason: String,
}

impl Manager {
    pub fn new(decision: &Decision, now: f64) -> Self {
        Self {
            pid: decision.pid,
            age_seconds: (now - decision.entry.used_at).max(0.0),
            workload: Some(decision.workload.text().to_owned()).filter(|name| !name.is_empty()),
            ceiling: decision.ceiling,
            cause: decision.bound.name(),
            reason: decision.reason.text().to_owned(),
        }
    }
}

/// Sizes are above an idle worker's.
#[derive(Clone, Debug, Serialize)]
pub struct Job {
    pub class: String,
    pub runs: u64,
    pub typical_mb: f64,
    pub peak_mb: f64,
    pub kills: u64,
}

impl Job {
    pub fn new(class: &Class) -> Self {
        Self {
            class: class.name.text().to_owned(),
            runs: class.runs,
            typical_mb: class.sizes.typical_mb(),
            peak_mb: class.sizes.peak_mb(),
            kills: class.kills,
        }
    }
}
