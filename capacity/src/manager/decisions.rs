//! What only a running manager knows, on its way to the record.

use super::cycle::{Answer, Request};
use super::pool::Pool;
use super::sample::Parent;
use crate::record::decision::{Decision, Price};
use crate::record::{Entry, Name};
use crate::report::wording;
use crate::settings::Limits;

/// Stands for the workload of an estimate that names none.
pub const ANY_WORKLOAD: &str = "*";

#[derive(Clone, Debug, Default)]
pub struct Decisions {
    pub cpu_percent: Option<f64>,
    pub hold: Option<i64>,
    /// Of the workloads that were priced last, the latest first.
    prices: [Price; 32],
    is_due: bool,
}

impl Decisions {
    pub fn begin_cycle(&mut self, cpu_percent: Option<f64>) {
        (self.cpu_percent, self.is_due) = (cpu_percent, true);
    }

    /// Says whether this is the first calculation of its cycle, which is the one to store.
    pub fn note(&mut self, request: &Request, answer: &Answer, pool: &Pool) -> bool {
        let key = pool.key(request.workload.unwrap_or(ANY_WORKLOAD));
        let place = self.prices.iter().position(|price| price.workload == key);
        let place = place.unwrap_or(self.prices.len() - 1);
        self.prices[..=place].rotate_right(1);
        self.prices[0] = Price::new(key, answer.cost.estimate, answer.cost.set_aside_mb);
        self.hold = request.hold;
        std::mem::take(&mut self.is_due)
    }

    pub fn row(
        &self,
        now: f64,
        (manager, pool, limits): (Parent, &Pool, &Limits),
        workload: Option<&str>,
        answer: &Answer,
    ) -> Decision {
        let app = manager.app.unwrap_or_default();
        Decision {
            entry: Entry {
                key: Decision::key(app, manager.cgroup),
                used_at: now,
            },
            app,
            cgroup: manager.cgroup,
            configured_mb: limits.memory_limit_mb.unwrap_or(0.0),
            cpu_percent: self.cpu_percent.unwrap_or(0.0),
            ceiling: answer.ceiling.workers,
            hold: self.hold.unwrap_or(0),
            workload: Name::new(workload.unwrap_or_default()),
            reason: Name::new(&wording::reason(answer)),
            prices: self.prices,
            pid: manager.pid,
            silent_workers: pool.failing_to_report() as u32,
            wrapped_workers: pool.sample.wrapped as u32,
            bound: answer.ceiling.bound,
            knows_cpu: self.cpu_percent.is_some(),
            is_on_hold: self.hold.is_some(),
            padding: 0,
        }
    }
}
