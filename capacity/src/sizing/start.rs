//! How a pool starts: with one worker where its cost is in doubt, and never with none.

use super::calculator::Request;
use super::estimate::{Figure, MIN_MB, Origin};
use super::pool::{Pool, Profile};

/// A rule that set the ceiling in place of the formulas.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rule {
    FirstLook,
    UnseenChildren,
    DoubtedMeasurement,
    EmptyQueue,
    EmptyPool,
}

impl Rule {
    pub fn name(self) -> &'static str {
        match self {
            Self::FirstLook => "first_look",
            Self::UnseenChildren => "unseen_children",
            Self::DoubtedMeasurement => "doubted_measurement",
            Self::EmptyQueue => "empty_queue",
            Self::EmptyPool => "empty_pool",
        }
    }

    pub fn reason(self) -> &'static str {
        match self {
            Self::FirstLook => "watching a first worker before adding more",
            Self::UnseenChildren => "one at a time until the jobs' child processes have been seen",
            Self::DoubtedMeasurement => "one at a time until workers disprove the measured cost",
            Self::EmptyQueue => "a queue with no worker admits one",
            Self::EmptyPool => "an empty pool admits one worker",
        }
    }
}

/// What the rules go by.
pub struct Situation<'a> {
    pub request: &'a Request<'a>,
    pub pool: &'a Pool,
    pub profile: Option<&'a Profile>,
    pub memory: Figure,
    pub limit_mb: f64,
    pub oom_group: bool,
    pub clustered: bool,
}

impl Situation<'_> {
    /// The most workers that may be added now, where that is not left to the formulas.
    pub fn caution(&self) -> Option<(Rule, i64)> {
        let live = self.profile.map_or(0, |profile| profile.census.workers);
        if !self.leads() {
            return None;
        }
        if !self.looked() && self.unproven() {
            return Some((Rule::FirstLook, i64::from(live == 0)));
        }
        let profile = self.profile?;
        let could_be_true = self
            .request
            .set_aside_mb
            .is_some_and(|mb| mb <= self.limit_mb);
        if could_be_true && !profile.look.saw_jobs() {
            return Some((Rule::DoubtedMeasurement, 1));
        }
        let declared = self.memory.origin == Origin::Config;
        (live > 0 && !declared && profile.has_unseen_children())
            .then_some((Rule::UnseenChildren, 1))
    }

    /// The cores that a worker was seen to use, if far below a measurement. It may only have been
    /// idle, and a pool that cannot grow would never find out.
    pub fn cores_against(&self, cost: Figure) -> Option<Figure> {
        let profile = self
            .profile
            .filter(|_| cost.origin == Origin::Measured && self.leads())?;
        Some(Figure::measured(profile.cores_against(cost.value)?, 1))
    }

    /// Whether this is a manager with no worker, and with memory for one.
    pub fn must_admit_one(&self, free_mb: f64) -> bool {
        let needed_mb = self.first_worker_mb().unwrap_or(self.memory.value);
        self.request.manager && self.request.host_workers <= 0 && needed_mb <= free_mb
    }

    /// Whether only a remembered peak keeps this queue from its first worker.
    pub fn is_starved(&self, free_mb: f64) -> bool {
        let unserved = self
            .profile
            .is_some_and(|profile| profile.census.workers == 0);
        let room_mb = free_mb - self.pool.ledger().reserve.peak_mb;
        self.leads()
            && self.request.workload.is_some()
            && self.request.host_workers > 0
            && unserved
            && self.first_worker_mb().is_some_and(|mb| mb <= room_mb)
    }

    /// The room that a workload's only worker needs, where its cost is a peak that we remember.
    /// If waiting cannot make room for that peak, it must not stop the lighter jobs for an hour.
    fn first_worker_mb(&self) -> Option<f64> {
        let shape = self.profile.filter(|_| self.rests_on_watching())?.shape();
        let live = self.pool.profiles().filter(|(_, p)| p.census.workers > 0);
        let cannot_shrink = self.request.host_workers <= live.count() as i64;
        let in_vain = cannot_shrink || shape.peak_mb > self.limit_mb;
        Some(if in_vain { shape.low_mb } else { shape.peak_mb })
    }

    /// In a cluster, a low ceiling would pass for a full host and ask for more hosts.
    fn leads(&self) -> bool {
        // Where /proc hides the workers there is nothing to wait for.
        let blind = self.request.host_workers > 0 && self.pool.workers().len() == 0;
        self.request.manager && !self.clustered && !blind
    }

    fn looked(&self) -> bool {
        self.profile.is_some_and(|profile| profile.look.is_over())
    }

    /// laravel-queue-metrics misses children and peaks, and its figures outlive a restart. Anyone
    /// else's are believed, unless one kill would take the manager too.
    fn unproven(&self) -> bool {
        match self.memory.origin {
            Origin::Default => true,
            Origin::Config => false,
            Origin::Measured => {
                self.pool.metered
                    || self.oom_group
                    || self.memory.value <= MIN_MB
                    || self.rests_on_watching()
            }
        }
    }

    fn rests_on_watching(&self) -> bool {
        let floor = self.profile.and_then(Profile::floor);
        self.memory.origin == Origin::Measured
            && floor.is_some_and(|floor| self.memory.value <= floor.mb)
    }
}
