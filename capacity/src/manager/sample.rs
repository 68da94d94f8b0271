//! One look at the workers, as plain data.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::admission::seat::{Key, Seat, State};
use crate::host::workers::Listing;
use crate::reading::{Pid, Worker};
use crate::record::Record;
use crate::record::rows::{Limit, Workload};

/// Workers read their limit at least every second while one runs a job.
const FRESH_SECONDS: f64 = 2.0;

/// What the record says of all its user's workers.
#[derive(Clone, Debug, Default)]
pub struct Reports {
    pub seats: Vec<Seat>,
    pub workloads: FxHashMap<Key, Workload>,
    /// What the workers under each limit can hold between them, where they have just read it.
    pub capacities_mb: FxHashMap<Key, f64>,
    /// The jobs that may run at once under each limit, where kills have capped them.
    pub job_caps: FxHashMap<Key, usize>,
}

impl Reports {
    /// The live seats, with the rows of their workloads and of `others`.
    pub fn read(record: &mut impl Record, now: f64, others: impl IntoIterator<Item = Key>) -> Self {
        let all = record.seats().to_vec();
        let is_live = |&(place, seat): &(usize, Seat)| match seat.state {
            State::Vacant | State::Killed => false,
            State::Reserved => seat.is_responsive(now),
            // A worker that goes without admission never gets further.
            State::Booting => seat.is_responsive(now) && record.is_held(place),
            _ => record.is_held(place),
        };
        let live = all.into_iter().enumerate().filter(is_live);
        let seats: Vec<Seat> = live.map(|(_, seat)| seat).collect();
        let keys: FxHashSet<Key> = seats.iter().map(|s| s.workload).chain(others).collect();
        let pools: FxHashSet<Key> = seats.iter().map(|seat| seat.pool).collect();
        let limits: Vec<Limit> = pools
            .into_iter()
            .filter_map(|pool| record.get(pool))
            .collect();
        let cap = |limit: &Limit| Some((limit.entry.key, limit.crowd.limit(now)?));
        let job_caps = limits.iter().filter_map(cap).collect();
        let fresh = limits
            .iter()
            .filter(|limit| now - limit.read_at < FRESH_SECONDS);
        let capacities_mb = fresh.map(|it| (it.entry.key, it.capacity_mb())).collect();
        let row = |key| Some((key, record.get(key)?));
        Self {
            capacities_mb,
            job_caps,
            workloads: keys.into_iter().filter_map(row).collect(),
            seats,
        }
    }
}

/// The process whose workers are wanted.
#[derive(Clone, Copy, Debug, Default)]
pub struct Parent {
    pub pid: Pid,
    pub cgroup: Key,
    pub app: Option<Key>,
}

impl Parent {
    /// Another container has pids of its own.
    pub fn started(&self, seat: &Seat) -> bool {
        seat.parent == self.pid && seat.cgroup == self.cgroup && seat.state != State::Reserved
    }

    /// Whether the seat's pid can be taken for one of ours.
    pub fn is_near(&self, seat: &Seat) -> bool {
        (seat.cgroup == self.cgroup || Some(seat.app) == self.app) && seat.state != State::Reserved
    }
}

#[derive(Clone, Debug, Default)]
pub struct Sample {
    pub app: Option<Key>,
    /// Our workers that report.
    pub seats: Vec<Seat>,
    /// The other seats that draw on the same memory.
    pub neighbours: Vec<Seat>,
    /// Our workers that do not report.
    pub silent: Vec<Worker>,
    /// How many of our workers are not our children.
    pub wrapped: usize,
    pub capacity_mb: Option<f64>,
    pub job_cap: Option<usize>,
    pub workloads: FxHashMap<Key, Workload>,
}

impl Sample {
    /// `listing` is empty where `/proc` was not listed.
    pub fn below(parent: Parent, reports: Reports, listing: Listing) -> Self {
        let listed: FxHashSet<Pid> = listing.reporting.into_iter().collect();
        let is_listed = |seat: &Seat| parent.is_near(seat) && listed.contains(&seat.pid);
        let is_ours = |seat: &Seat| parent.started(seat) || is_listed(seat);
        let mut sample = Self::new(reports, is_ours, parent.cgroup, listing.silent);

        // Our workers' rows are under their own app, whichever it is.
        let apps = || sample.seats.iter().filter(|s| s.is_worker()).map(|s| s.app);
        let own_app = apps().find(|&app| Some(app) == parent.app);
        sample.app = own_app.or(apps().next()).or(parent.app);
        sample.wrapped += (sample.seats.iter().filter(|s| s.parent != parent.pid)).count();
        sample
    }

    /// The workers of `app`, whoever started them.
    pub fn of_app(app: Key, cgroup: Key, reports: Reports, silent: Vec<Worker>) -> Self {
        let is_ours = |seat: &Seat| seat.app == app && seat.state != State::Reserved;
        Self {
            app: Some(app),
            ..Self::new(reports, is_ours, cgroup, silent)
        }
    }

    pub fn workers(&self) -> usize {
        self.seats.len() + self.silent.len()
    }

    fn new(
        reports: Reports,
        is_ours: impl Fn(&Seat) -> bool,
        cgroup: Key,
        silent: Vec<Worker>,
    ) -> Self {
        let (seats, mut neighbours): (Vec<_>, Vec<_>) =
            reports.seats.into_iter().partition(is_ours);
        let pools: FxHashSet<Key> = seats.iter().map(|seat| seat.pool).collect();
        neighbours.retain(|seat| seat.cgroup == cgroup || pools.contains(&seat.pool));
        Self {
            app: None,
            job_cap: (pools
                .iter()
                .filter_map(|pool| reports.job_caps.get(pool).copied()))
            .min(),
            capacity_mb: (pools
                .iter()
                .filter_map(|pool| reports.capacities_mb.get(pool).copied()))
            .reduce(f64::min),
            seats,
            neighbours,
            wrapped: silent.iter().filter(|worker| worker.is_wrapped).count(),
            silent,
            workloads: reports.workloads,
        }
    }
}
