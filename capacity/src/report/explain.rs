//! The report of `QueueAutoscale\explain()`. `docs/explain.md` describes each key.

use serde_json::{Value, json};

use super::findings::Finding;
use super::wording;
use crate::reading::Reading;
use crate::settings::Limits;
use crate::sizing::calculator::{BLIND_WORKERS, Capacity};
use crate::sizing::estimate::Estimate;
use crate::sizing::pool::Pool;
use crate::sizing::scopes::Scopes;

pub struct Report<'a> {
    pub in_manager: bool,
    pub reading: Option<&'a Reading>,
    pub cpu_percent: Option<f64>,
    pub limits: &'a Limits,
    pub pool: &'a Pool,
    /// The workload that the ceiling is for, or `None` for the host as a whole.
    pub workload: Option<&'a str>,
    pub capacity: Option<Capacity>,
    pub estimates: Vec<(String, Estimate)>,
    pub findings: Vec<Finding>,
}

impl Report<'_> {
    pub fn to_json(&self) -> Value {
        let estimates = self.estimates.iter().map(|(workload, estimate)| {
            json!({
                "workload": workload,
                "memory_mb": estimate.memory.value,
                "memory_source": estimate.memory.origin.name(),
                "memory_samples": estimate.memory.samples,
                "cpu_cores": estimate.cpu.value,
                "cpu_source": estimate.cpu.origin.name(),
                "cpu_samples": estimate.cpu.samples,
            })
        });
        json!({
            "in_manager": self.in_manager,
            "memory": self.memory(),
            "cpu": self.reading.map(|reading| json!({
                "cores": reading.cores.count,
                "source": *reading.cores.source,
                "usage_percent": self.cpu_percent,
                "max_percent": self.limits.max_cpu_percent,
                "reserve_cores": self.limits.reserve_cores,
            })),
            "oom_kills": self.reading.and_then(|reading| reading.oom_kills),
            "workers": self.workers(),
            "estimates": Value::from_iter(estimates),
            "ceiling": self.ceiling(),
            "findings": self.findings,
        })
    }

    fn memory(&self) -> Option<Value> {
        let memory = self.capacity?.memory;
        let scopes = Scopes::new(&self.reading?.memory, self.limits.memory_limit_mb);
        let each = scopes.all().map(|scope| {
            json!({
                "scope": scope.kind.name(),
                "limit_mb": scope.limit_mb,
                "used_mb": scope.used_mb,
                "source": scope.source,
                "primary": scope == scopes.primary,
            })
        });
        Some(json!({
            "scope": memory.scope.name(),
            "capped_by": memory.capped_by.map(|scope| scope.name()),
            "max_percent": memory.max_percent,
            "limit_mb": memory.limit_mb,
            "used_mb": memory.used_mb,
            "reserved_mb": (memory.limit_mb - memory.used_mb - memory.headroom_mb).max(0.0),
            "free_mb": memory.headroom_mb,
            "settling_charge_mb": memory.settling.charge_mb,
            "peak_reserve_mb": memory.reserve_mb,
            "scopes": Value::from_iter(each),
        }))
    }

    fn workers(&self) -> Value {
        let mut live: Vec<_> = self
            .pool
            .profiles()
            .filter(|(_, p)| p.census.workers > 0)
            .collect();
        live.sort_by_key(|&(workload, _)| workload);
        Value::from_iter(live.into_iter().map(|(workload, profile)| {
            json!({
                "workload": **workload,
                "count": profile.census.workers,
                "resident_mb": profile.census.resident_mb,
                "peak_mb": profile.shape().peak_mb,
            })
        }))
    }

    fn ceiling(&self) -> Value {
        let capacity = self.capacity.as_ref();
        json!({
            "workload": self.workload,
            "workers": capacity.map_or(BLIND_WORKERS, |c| c.workers),
            "bound_by": capacity.map_or(wording::UNREADABLE_FACTOR, |c| c.factor.name()),
            "by_cpu": capacity.map(|c| c.cpu.workers),
            "by_memory": capacity.map(|c| c.memory.workers),
            "rule": capacity.and_then(|c| c.rule).map(|rule| rule.name()),
            "oom_hold": capacity.and_then(|c| c.oom_ceiling),
            "reason": capacity.map_or(wording::UNREADABLE.to_owned(), wording::memory),
        })
    }
}
