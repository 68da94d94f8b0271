//! Which workers exit to give memory back.

use super::need::Need;
use super::recent::Recent;
use super::seat::{Seat, State};
use super::turn::Pool;

/// Less than this is what any worker gains as it warms up, unless nothing else can make room.
const BLOATED_MB: f64 = 16.0;
const SLIGHTLY_BLOATED_MB: f64 = 4.0;
const LEAKED_MB: f64 = 64.0;

/// How long a claim that nothing else can make room for waits, before spare workers leave.
const STUCK_SECONDS: f64 = 1.5;

/// How long a spare worker waits before it leaves: where more jobs would then be done, and where not.
const HELPFUL_SECONDS: f64 = 3.0;
const USELESS_SECONDS: f64 = 60.0;

/// Between two spare workers leaving, so that a short batch does not empty a large pool.
const SPACING_SECONDS: f64 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Departure {
    /// It holds memory that jobs left behind.
    Bloated,
    /// A job cannot run until it has left. Its manager starts another when there is room.
    InTheWay,
    /// It mostly waits, so its manager starts no other for a while.
    Spare,
}

impl Pool<'_> {
    /// Whether we should exit, for the sake of the longest waiter's claim. `waiting_for` is our own,
    /// if it does not fit.
    pub fn departure(
        &self,
        waiting_for: Option<Need>,
        recent: Recent,
        left_at: f64,
    ) -> Option<Departure> {
        if waiting_for.is_none() && !self.has_waiters() {
            return None;
        }
        let me = self.me;
        let waiters = self.others().filter(|seat| seat.is_waiting(self.now));
        let (since, need) = (waiters.map(|seat| (seat.since, seat.need)))
            .chain(waiting_for.map(|need| (me.since, need)))
            .min_by(|a, b| a.0.total_cmp(&b.0))?;
        let leaving = self.others().filter(|seat| seat.state == State::Leaving);
        let coming_mb: f64 = leaving.map(|s| s.resting_mb - s.need.worst_mb).sum();
        let missing_mb = self.shortfall_mb(need) - coming_mb;
        // While a heavy job grows, the room reads low.
        let stuck =
            need.worst_mb > self.room_mb() + coming_mb && self.heavy_jobs(need).next().is_none();

        if missing_mb > 0.0 && me.bloat_mb() >= self.bloat_threshold_mb(missing_mb, stuck) {
            return me.daemon.then_some(Departure::Bloated);
        }
        if !self.is_spare(me) {
            return None;
        }
        if stuck {
            return (self.now - since >= STUCK_SECONDS).then_some(Departure::InTheWay);
        }
        if waiting_for.is_none() || (self.now - left_at).abs() < SPACING_SECONDS {
            return None;
        }
        let is_useless = self.now - me.since >= USELESS_SECONDS;
        (is_useless || self.gains_by_leaving(need, missing_mb, recent)).then_some(Departure::Spare)
    }

    /// Whether trading `missing_mb` of workers for one more job of `need` would get more done.
    /// It shortens the waits by one part in as many jobs as then run, and slows all other work.
    fn gains_by_leaving(&self, need: Need, missing_mb: f64, recent: Recent) -> bool {
        // One waiter must stay, to take the job.
        let spare = self
            .others()
            .filter(|s| s.managed && s.is_waiting(self.now));
        let spare_mb: f64 = spare.map(|seat| seat.resting_mb).sum();
        if recent.waited < HELPFUL_SECONDS || missing_mb <= 0.0 || missing_mb > spare_mb {
            return false;
        }
        let staying_mb = self.capacity_mb - self.room_mb() - missing_mb;
        let saved = recent.waited / (self.heavy_jobs(need).count() + 1) as f64;
        saved > recent.needed * missing_mb / staying_mb
    }

    /// Whether a claim that cannot fit may yet be given room.
    pub(super) fn someone_will_leave(&self, need: Need) -> bool {
        let threshold_mb = self.bloat_threshold_mb(self.shortfall_mb(need), true);
        let mut present = (self.others().chain([self.me])).filter(|s| s.is_responsive(self.now));
        present.any(|seat| match seat.state {
            State::Leaving => true,
            _ if seat.is_worker() => {
                seat.daemon && seat.bloat_mb() >= threshold_mb || self.is_spare(seat)
            }
            _ => false,
        })
    }

    /// The bloat at which a worker leaves. Where all of it together would not make room, leaving
    /// only keeps a leak from growing further.
    fn bloat_threshold_mb(&self, missing_mb: f64, stuck: bool) -> f64 {
        let suffices = |threshold_mb: f64| {
            let staying = (self.others().chain([self.me])).filter(|s| s.state != State::Leaving);
            let bloats = staying.map(Seat::bloat_mb);
            bloats.filter(|&mb| mb >= threshold_mb).sum::<f64>() >= missing_mb
        };
        match (suffices(BLOATED_MB), stuck) {
            (false, false) => f64::INFINITY,
            (false, true) if suffices(SLIGHTLY_BLOATED_MB) => SLIGHTLY_BLOATED_MB,
            (false, true) => LEAKED_MB,
            (true, _) => BLOATED_MB,
        }
    }

    /// One worker of each workload stays: the one that has waited longest.
    fn is_spare(&self, seat: &Seat) -> bool {
        let comes_first = |other: &Seat| {
            other.workload == seat.workload
                && other.is_staying()
                && (other.since, other.pid) < (seat.since, seat.pid)
        };
        seat.daemon && seat.managed && self.others().chain([self.me]).any(comes_first)
    }
}
