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
    EmptyPool,
}

impl Rule {
    pub fn name(self) -> &'static str {
        match self {
            Self::FirstLook => "first_look",
            Self::UnseenChildren => "unseen_children",
            Self::DoubtedMeasurement => "doubted_measurement",
            Self::EmptyPool => "empty_pool",
        }
    }

    pub fn reason(self) -> &'static str {
        match self {
            Self::FirstLook => "watching a first worker before adding more",
            Self::UnseenChildren => "one at a time until the jobs' child processes have been seen",
            Self::DoubtedMeasurement => "one at a time until workers disprove the measured cost",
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
        // A remembered peak that does not fit must not stop the queue's lighter jobs for an hour.
        let low_mb = self
            .profile
            .filter(|_| self.rests_on_watching())
            .map(|p| p.shape().low_mb);
        let needed_mb = low_mb.unwrap_or(self.memory.value);
        self.request.manager && self.request.host_workers <= 0 && needed_mb <= free_mb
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

    /// laravel-queue-metrics misses children and boot peaks. Where one kill takes the manager
    /// too, a batch that rests on its word alone would be killed again at every restart.
    fn unproven(&self) -> bool {
        match self.memory.origin {
            Origin::Default => true,
            Origin::Config => false,
            Origin::Measured => {
                self.oom_group || self.memory.value <= MIN_MB || self.rests_on_watching()
            }
        }
    }

    fn rests_on_watching(&self) -> bool {
        let floor = self.profile.and_then(Profile::floor);
        self.memory.origin == Origin::Measured
            && floor.is_some_and(|floor| self.memory.value <= floor.mb)
    }
}
