//! Whether a claim fits, and whose turn it is.

use super::GUESS_SECONDS;
use super::need::{Demand, Need};
use super::seat::{Key, LONG_POLL_SECONDS, Seat, State};

/// A longer pop is a long poll of an empty queue. Its claim then binds that queue's workers only.
const POP_SECONDS: f64 = 2.0;

/// Jobs that claim this share of a claim between them are not worth waiting for.
const NEGLIGIBLE: f64 = 0.1;

/// A job of this size can go ahead beside one of unknown size.
const SMALL_MB: f64 = 16.0;

/// How long a claim that cannot fit waits for other workers to leave.
const GO_AHEAD_SECONDS: f64 = 30.0;

/// The pool, as one worker that asks for a job finds it.
pub struct Pool<'a> {
    pub now: f64,
    /// The worker that asks, with the queue that it asks for and the time of its ticket.
    pub me: &'a Seat,
    /// What the workers can hold between them.
    pub capacity_mb: f64,
    pub max_jobs: Option<usize>,
    seats: &'a [Seat],
    own_place: usize,
    totals: Totals,
}

#[derive(Default)]
struct Totals {
    resting_mb: f64,
    claims: Demand,
    jobs: usize,
    has_waiters: bool,
}

impl<'a> Pool<'a> {
    /// `seats[own_place]` is out of date, and `me` stands in for it.
    pub fn new(
        now: f64,
        me: &'a Seat,
        (seats, own_place): (&'a [Seat], usize),
        capacity_mb: f64,
        max_jobs: Option<usize>,
    ) -> Self {
        let mut pool = Self {
            now,
            me,
            capacity_mb,
            max_jobs,
            seats,
            own_place,
            totals: Totals::default(),
        };
        let mut totals = Totals {
            resting_mb: me.resting_mb,
            ..Totals::default()
        };
        for seat in pool.others() {
            totals.resting_mb += seat.resting_mb;
            totals.has_waiters |= seat.is_waiting(now);
            if pool.has_claim(seat) {
                totals.claims = totals.claims.with(seat.need);
                totals.jobs += usize::from(seat.is_worker());
            }
        }
        pool.totals = totals;
        pool
    }

    pub fn others(&self) -> impl Iterator<Item = &'a Seat> + use<'a> {
        let (me, own_place) = (self.me, self.own_place);
        let seats = self.seats.iter().enumerate();
        seats.filter_map(move |(place, seat)| {
            (place != own_place && seat.is_beside(me)).then_some(seat)
        })
    }

    /// The other workers that last asked for our queue.
    pub fn colleagues(&self) -> impl Iterator<Item = &'a Seat> + use<'a> {
        let queue = self.me.queue;
        self.others().filter(move |seat| seat.queue == queue)
    }

    /// Whether `need` fits beside the claims, and leaves their room to queues that waited longer.
    pub fn admits(&self, need: Need) -> bool {
        let (mut claims, mut jobs) = (self.totals.claims.with(need), self.totals.jobs + 1);
        let mut ahead = std::iter::once_with(|| self.waiters_ahead_of(need)).flatten();
        while claims.mb() <= self.room_mb() && self.max_jobs.is_none_or(|most| jobs <= most) {
            let Some(waiter) = ahead.next() else {
                return true;
            };
            (claims, jobs) = (claims.with(waiter.need), jobs + 1);
        }
        false
    }

    /// Whether waiting cannot make room for `need`, and it is our turn to run without room.
    pub fn must_go_ahead(&self, need: Need) -> bool {
        let in_the_way = |seat: &&Seat| self.has_claim(seat) && seat.is_responsive(self.now);
        let claims: Demand = self.others().filter(in_the_way).map(|s| s.need).collect();
        // A job that went ahead may have claimed little only because there was little.
        let may_yet_grow = |seat: &Seat| seat.surprising && self.now - seat.since < GUESS_SECONDS;
        self.is_stuck(need)
            && (need.worst_mb < SMALL_MB || !self.others().any(may_yet_grow))
            && claims.mb() <= need.worst_mb * NEGLIGIBLE
            && self.waiters_ahead_of(need).next().is_none()
            && (self.now - self.me.since > GO_AHEAD_SECONDS || !self.someone_will_leave(need))
    }

    /// Whether `need` would not fit even if every job ended, but those of stopped workers.
    pub fn is_stuck(&self, need: Need) -> bool {
        let stopped = |seat: &&Seat| self.has_claim(seat) && !seat.is_responsive(self.now);
        let claims: Demand = self.others().filter(stopped).map(|s| s.need).collect();
        claims.with(need).mb() > self.room_mb()
    }

    /// What is missing for `need` to fit beside the claims.
    pub fn shortfall_mb(&self, need: Need) -> f64 {
        self.totals.claims.with(need).mb() - self.room_mb()
    }

    /// The room that there would be if every worker that a manager replaces were to leave.
    pub fn reachable_mb(&self) -> f64 {
        let managed = self.others().filter(|seat| seat.managed && seat.daemon);
        self.room_mb() + managed.map(|seat| seat.resting_mb).sum::<f64>()
    }

    /// What is left for jobs.
    pub fn room_mb(&self) -> f64 {
        self.capacity_mb - self.totals.resting_mb
    }

    /// The other workers' jobs, with those that are being popped.
    pub fn jobs(&self) -> usize {
        self.totals.jobs
    }

    pub fn has_waiters(&self) -> bool {
        self.totals.has_waiters
    }

    /// Whether a pop has just begun. Its claim is about to shrink, and its job to be known.
    pub fn is_mid_pop(&self, seat: &Seat) -> bool {
        seat.state == State::Popping && self.now - seat.since < POP_SECONDS
    }

    fn has_claim(&self, seat: &Seat) -> bool {
        match seat.state {
            State::Running => true,
            State::Booting | State::Reserved => seat.is_responsive(self.now),
            State::Popping if seat.queue == self.me.queue => {
                self.now - seat.since < LONG_POLL_SECONDS
            }
            _ => self.is_mid_pop(seat),
        }
    }

    /// The first waiter of each other queue that began before us and that `need` could delay.
    /// Workers of one queue need no order: whichever pops gets the queue's next job.
    fn waiters_ahead_of(&self, need: Need) -> impl Iterator<Item = &'a Seat> {
        let mut earlier: Vec<&Seat> = Vec::new();
        if self.totals.has_waiters {
            let is_earlier = |seat: &&Seat| {
                seat.is_waiting(self.now)
                    && seat.queue != self.me.queue
                    && seat.since < self.me.since
            };
            earlier.extend(self.others().filter(is_earlier));
        }
        let order = |seat: &Seat| -> (Key, u64) { (seat.queue, seat.since.to_bits()) };
        earlier.sort_unstable_by_key(|seat| order(seat));
        earlier.dedup_by_key(|seat| seat.queue);
        earlier.into_iter().filter(move |waiter| {
            !self.leaves_room_for(waiter, need)
                && (!need.is_light_beside(waiter.need) || !self.waits_for_heavy_jobs(waiter.need))
        })
    }

    /// Whether `need` and the other jobs that have passed `waiter` leave it its room. It then waits
    /// only for the jobs that were running before it.
    fn leaves_room_for(&self, waiter: &Seat, need: Need) -> bool {
        let has_passed = |seat: &&Seat| self.has_claim(seat) && seat.since >= waiter.since;
        let claims: Demand = self.others().filter(has_passed).map(|s| s.need).collect();
        claims.with(need).with(waiter.need).mb() <= self.room_mb()
    }

    /// The claims of the running jobs that are not light beside `need`.
    pub(super) fn heavy_jobs(&self, need: Need) -> impl Iterator<Item = Need> {
        let running = self.others().filter(|seat| seat.state == State::Running);
        (running.map(|seat| seat.need)).filter(move |claim| !claim.is_light_beside(need))
    }

    /// Whether `need` would not fit even if the light jobs ended, so that holding them gains nothing.
    fn waits_for_heavy_jobs(&self, need: Need) -> bool {
        // A claim that can never fit waits for every job that is not negligible.
        let least_mb = need.worst_mb * 2.0 * NEGLIGIBLE;
        let beside = if need.worst_mb > self.room_mb() {
            Need::exactly(least_mb)
        } else {
            need
        };
        let claims: Demand = self.heavy_jobs(beside).collect();
        claims.mb() > 0.0 && claims.with(need).mb() > self.room_mb()
    }
}
