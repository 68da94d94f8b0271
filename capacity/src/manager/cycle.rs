//! The calculations that share one reading of the host and one sample of the workers.
//!
//! Nothing here reads a file or a clock, so a simulation can run it as it is.

use rustc_hash::FxHashMap;

use super::cost::{Cost, Costs};
use crate::admission::margin_mb;
use crate::reading::{Pid, Reading};
use crate::sizing::ceiling::{Ceiling, Rule, Situation};
use crate::sizing::estimate::Estimate;
use crate::sizing::formulas::Charges;
use crate::sizing::scopes::Scopes;

/// The process that asks, at the time of the reading.
#[derive(Clone, Debug, Default)]
pub struct Caller {
    pub is_manager: bool,
    pub host_workers: i64,
    /// What each worker on its settling list held.
    pub resident_mb: FxHashMap<Pid, f64>,
}

#[derive(Clone, Copy, Debug)]
pub struct Request<'a> {
    /// The workers that the caller counts, which may be one queue's only.
    pub current: i64,
    /// From the manager's counter, if it has given us one.
    pub host_workers: Option<i64>,
    pub estimate: Estimate,
    pub workload: Option<&'a str>,
    /// The caller's own list of settling workers, with their pids where it has them.
    pub settling: Option<&'a [Option<Pid>]>,
    pub hold: Option<i64>,
}

impl Request<'_> {
    pub fn new(current: i64, estimate: Estimate) -> Self {
        Self {
            current,
            host_workers: None,
            estimate,
            workload: None,
            settling: None,
            hold: None,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Answer {
    pub ceiling: Ceiling,
    pub cost: Cost,
    /// The caller is a manager or has workers. Any other gets the package's own words.
    pub has_pool: bool,
}

#[derive(Clone, Debug)]
pub struct Cycle {
    pub reading: Reading,
    pub cpu_percent: f64,
    caller: Caller,
    /// For the workers of the sample, and not for the caller's list.
    charges: Charges,
    /// The settling charge of each worker of the sample that is young or reports.
    owed_mb: FxHashMap<Pid, f64>,
    /// Workers that are their workload's only one.
    lone_workers: i64,
    /// The manager counts workers that `/proc` does not show.
    is_blind: bool,
    spawned: Spawned,
}

/// Workers that started after the reading are known only by the rise in the host's count.
#[derive(Clone, Copy, Debug, Default)]
struct Spawned {
    workers: i64,
    mb: f64,
    last_count: i64,
    last_cost_mb: f64,
}

impl Cycle {
    pub fn new(
        now: f64,
        reading: Reading,
        cpu_percent: f64,
        caller: Caller,
        costs: &Costs,
    ) -> Self {
        let (pool, limits) = (costs.pool, costs.limits);
        let seen = pool.sample.workers() as i64;
        let lone = pool.crews.values().filter(|crew| crew.workers == 1);
        let mut cycle = Self {
            reading,
            cpu_percent,
            charges: Charges::default(),
            owed_mb: FxHashMap::default(),
            lone_workers: (lone.count() + pool.booting) as i64,
            is_blind: caller.host_workers > seen,
            spawned: Spawned {
                last_count: caller.host_workers,
                ..Spawned::default()
            },
            caller,
        };

        for seat in &pool.sample.seats {
            // The first workers to boot have no other's size to claim.
            let is_unclaimed = !seat.is_worker() && seat.need.worst_mb == 0.0;
            if is_unclaimed {
                let cost = cycle.charged("", costs.of_newcomer(), costs);
                cycle.settle(seat.pid, cost.estimate.memory.value);
            } else {
                cycle.owed_mb.insert(seat.pid, 0.0);
            }
        }
        let mut peaks_mb = pool.heaviest_claim_mb(now, cycle.limit_mb(costs));
        for worker in &pool.sample.silent {
            let mut owed_mb = 0.0;
            if worker.age < limits.settle_seconds as f64 {
                let cost = cycle.charged(&worker.workload, costs.of(&worker.workload), costs);
                owed_mb = (cost.estimate.memory.value - worker.resident_mb).max(0.0);
                cycle.settle(worker.pid, owed_mb);
            }
            let typical = pool.crew(pool.key(&worker.workload)).peak;
            peaks_mb += typical.map_or(0.0, |it| (it.mb - worker.resident_mb - owed_mb).max(0.0));
        }
        let free_mb = Scopes::new(&cycle.reading.memory, limits.memory_limit_mb).free_mb(margin_mb);
        let has_workers = seen > 0 || !pool.sample.neighbours.is_empty();
        cycle.charges.claims_mb = pool.untaken_claims_mb(now, free_mb);
        cycle.charges.peaks_mb = has_workers.then_some(peaks_mb);
        cycle
    }

    pub fn is_managers(&self) -> bool {
        self.caller.is_manager
    }

    pub fn calculate(&mut self, request: &Request, costs: &Costs) -> Answer {
        let is_manager = self.caller.is_manager;
        let has_pool = is_manager || self.charges.peaks_mb.is_some();
        let cost = match request.workload {
            Some(workload) if has_pool => {
                self.charged(workload, costs.revise(workload, request.estimate), costs)
            }
            _ => costs.revise_any(request.estimate),
        };
        let host_workers = request.host_workers.unwrap_or(request.current);
        if is_manager {
            self.count_spawned(request, cost.estimate.memory.value);
        }

        let crew = (request.workload).map(|workload| costs.pool.crew(costs.pool.key(workload)));
        let rule = if host_workers <= 0 {
            Some(Rule::EmptyPool)
        } else {
            let all_are_known = !self.is_blind && costs.pool.booting == 0;
            let is_empty = all_are_known && crew.is_some_and(|crew| crew.workers == 0);
            is_empty.then_some(Rule::EmptyQueue)
        };
        // A hold must not take back the first workers that were admitted in spite of it.
        let spare_first_workers = |hold: i64| {
            let first_workers = self.lone_workers.saturating_add(self.spawned.workers);
            hold.max(hold.saturating_add(first_workers).max(1).min(host_workers))
        };
        let situation = Situation {
            current: request.current,
            spawned: self.spawned.workers,
            room_for: crew.map_or(costs.pool.room_for, |crew| crew.room_for),
            waiting: crew.map_or(costs.pool.waiting, |crew| crew.waiting),
            estimate: cost.estimate,
            cpu_percent: self.cpu_percent,
            charges: self.charges(request, cost.estimate.memory.at_least(1.0).value, costs),
            hold: (request.hold).map(|it| {
                if is_manager {
                    spare_first_workers(it)
                } else {
                    it
                }
            }),
            first_worker: rule.filter(|_| is_manager).map(|rule| (rule, cost.idle_mb)),
        };
        Answer {
            ceiling: Ceiling::new(&situation, &self.reading, costs.limits),
            cost,
            has_pool,
        }
    }

    /// In a cluster a low ceiling would ask for more hosts, and a hidden worker is never seen.
    pub fn charged(&self, workload: &str, mut cost: Cost, costs: &Costs) -> Cost {
        let is_hidden = || self.is_blind && costs.pool.crew(costs.pool.key(workload)).workers == 0;
        cost.is_unseen &= self.caller.is_manager && !costs.limits.clustered && !is_hidden();
        cost.cautious(self.limit_mb(costs))
    }

    fn settle(&mut self, pid: Pid, owed_mb: f64) {
        self.charges.settling_workers += 1;
        self.charges.settling_mb += owed_mb;
        self.owed_mb.insert(pid, owed_mb);
    }

    fn limit_mb(&self, costs: &Costs) -> f64 {
        let scopes = Scopes::new(&self.reading.memory, costs.limits.memory_limit_mb);
        scopes.primary.limit_mb
    }

    fn count_spawned(&mut self, request: &Request, cost_mb: f64) {
        let spawned = &mut self.spawned;
        // With no counter, a lower count may be just one queue's.
        let count = (request.host_workers).unwrap_or(request.current.max(spawned.last_count));
        let rise = count.saturating_sub(spawned.last_count);
        if rise > 0 {
            spawned.workers = spawned.workers.saturating_add(rise);
            spawned.mb += rise as f64 * spawned.last_cost_mb;
        }
        (spawned.last_count, spawned.last_cost_mb) = (count, cost_mb.max(1.0));
    }

    fn charges(&self, request: &Request, cost_mb: f64, costs: &Costs) -> Charges {
        // The package makes its list by its own reading of the setting, to which `5m` is 30.
        let is_misread = || {
            let setting = costs.config.limit("worker_settle_seconds");
            costs.pool.sample.workers() > 0 && crate::settings::is_worded(&setting)
        };
        let mut charges = self.charges;
        let mut spawned = self.spawned.workers.try_into().unwrap_or(0_usize);
        if let Some(listed) = request.settling.filter(|_| !is_misread()) {
            let listed = &listed[..listed.len().min(request.current.try_into().unwrap_or(0))];
            (charges.settling_workers, charges.settling_mb) = (listed.len(), 0.0);
            for pid in listed {
                let find = |mb: &FxHashMap<Pid, f64>| mb.get(pid.as_ref()?).copied();
                charges.settling_mb += match (find(&self.owed_mb), find(&self.caller.resident_mb)) {
                    (Some(owed_mb), _) => owed_mb,
                    (None, None) if spawned > 0 => {
                        spawned -= 1;
                        0.0
                    }
                    (None, held_mb) => (cost_mb - held_mb.unwrap_or(0.0)).max(0.0),
                };
            }
        }
        charges.settling_workers = charges.settling_workers.saturating_add(spawned);
        charges.settling_mb += self.spawned.mb;
        charges
    }
}
