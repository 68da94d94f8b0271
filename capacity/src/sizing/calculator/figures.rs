//! What a calculation is asked, and what it answers.

use crate::reading::Pid;
use crate::sizing::estimate::{Estimate, Figure};
use crate::sizing::pool::Settling;
use crate::sizing::scopes::Kind;
use crate::sizing::start::Rule;

#[derive(Clone, Copy, Debug)]
pub struct Request<'a> {
    /// The workers that the caller counts, which may be one queue's only.
    pub current: i64,
    pub host_workers: i64,
    pub estimate: Estimate,
    pub workload: Option<&'a str>,
    /// A measurement of that workload which the estimate leaves out.
    pub set_aside_mb: Option<f64>,
    /// The caller's own list of settling workers, with their pids where it has them.
    pub settling: Option<&'a [Option<Pid>]>,
    pub oom_ceiling: Option<i64>,
    pub manager: bool,
}

impl Request<'_> {
    /// From a caller that is not a manager and says nothing more.
    pub fn new(current: i64, estimate: Estimate) -> Self {
        Self {
            current,
            host_workers: current,
            estimate,
            workload: None,
            set_aside_mb: None,
            settling: None,
            oom_ceiling: None,
            manager: false,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Factor {
    Cpu,
    Memory,
    Balanced,
}

impl Factor {
    pub fn name(self) -> &'static str {
        match self {
            Self::Cpu => "cpu",
            Self::Memory => "memory",
            Self::Balanced => "balanced",
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Capacity {
    pub workers: i64,
    pub factor: Factor,
    pub cpu: ByCpu,
    pub memory: ByMemory,
    pub oom_ceiling: Option<i64>,
    pub rule: Option<Rule>,
}

#[derive(Clone, Copy, Debug)]
pub struct ByCpu {
    pub workers: i64,
    pub max_percent: i64,
    pub percent: f64,
    pub cores: f64,
    pub reserve_cores: f64,
    /// These two are negative when there is less than none.
    pub spare_percent: f64,
    pub spare_cores: f64,
    pub per_worker: Figure,
}

#[derive(Clone, Copy, Debug)]
pub struct ByMemory {
    pub workers: i64,
    pub max_percent: i64,
    pub scope: Kind,
    pub capped_by: Option<Kind>,
    pub limit_mb: f64,
    pub used_mb: f64,
    pub settling: Settling,
    /// The part of the settling charge that is for workers which we watch.
    pub watched_charge_mb: f64,
    /// What the reserve for peaks took from the headroom.
    pub reserve_mb: f64,
    pub headroom_mb: f64,
    pub per_worker: Figure,
}

impl ByMemory {
    pub fn percent_of_limit(&self, mb: f64) -> f64 {
        (mb / self.limit_mb) * 100.0
    }
}
