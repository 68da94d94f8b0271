//! One worker's side of admission: its seat, from booting to exit. Time is an argument.

use rustc_hash::FxHashMap;

use super::asking::{Look, Ticket};
use super::audit;
use super::event::Notice;
use super::gauges::Gauges;
use crate::admission::CALM_SECONDS;
use crate::admission::need::Need;
use crate::admission::recent::Recent;
use crate::admission::seat::{Key, Seat, State};
use crate::record::decision::Decision;
use crate::record::rows::{Limit, Workload};
use crate::record::{self, Entry, Name, Record};

/// How long a reading of the host serves all its workers. Their own growth does not age it.
const READING_SECONDS: f64 = 0.05;

const REFILLS_BY_MINIMUM: u64 = 2;

/// What a worker works on, and for whom.
#[derive(Clone, Debug)]
pub struct Role {
    pub app: Key,
    /// `connection:queues`, or `connection:group`.
    pub workload: String,
    pub daemon: bool,
    pub managed: bool,
}

pub struct Claimant {
    pub(super) seat: Seat,
    pub(super) workload: String,
    pub(super) joined_at: Option<f64>,
    manager_sought_at: f64,
    /// How many workers in a row, this one included, were started at once in place of one that left.
    pub(super) refills: u64,
    pub(super) limit_mb: f64,
    pub(super) ticket: Option<Ticket>,
    pub(super) look: Option<Look>,
    pub(super) recent: Recent,
    /// Its last pop gave a job.
    pub(super) busy: bool,
    /// Its driver cannot show the next jobs.
    pub(super) is_blind: bool,
    pub(super) class_name: String,
    /// What the running job claimed as it began.
    pub(super) claimed: Need,
    /// The pool's room, and its reachable room, when the worker last asked.
    pub(super) room_mb: f64,
    pub(super) reachable_mb: f64,
    /// The running job is of a class that has not been measured.
    pub(super) is_guess: bool,
    /// What each class that it has run has left behind in it.
    pub(super) kept_mb: FxHashMap<Key, f64>,
    pub notices: Vec<Notice>,
}

impl Claimant {
    /// `located` names the process and its limit.
    pub fn new(located: Seat, role: Role, idle_mb: f64) -> Self {
        Self {
            seat: Seat {
                app: role.app,
                workload: record::key(role.app, role.workload.as_bytes()),
                daemon: role.daemon,
                managed: role.managed,
                clean_mb: idle_mb,
                resting_mb: idle_mb,
                state: State::Idle,
                ..located
            },
            workload: role.workload,
            joined_at: None,
            manager_sought_at: 0.0,
            refills: 0,
            limit_mb: f64::INFINITY,
            ticket: None,
            look: None,
            recent: Recent::default(),
            busy: false,
            is_blind: false,
            class_name: String::new(),
            claimed: Need::default(),
            room_mb: 0.0,
            reachable_mb: f64::INFINITY,
            is_guess: false,
            kept_mb: FxHashMap::default(),
            notices: Vec::new(),
        }
    }

    /// Gives up the seat. A supervisor that restarts every worker gets room kept for the next.
    pub fn leave(&mut self, now: f64, record: &mut impl Record) {
        let successor = Seat {
            state: State::Reserved,
            since: now,
            seen_at: now,
            need: Need::exactly(self.seat.clean_mb),
            resting_mb: 0.0,
            growth_mb: 0.0,
            ..self.seat
        };
        let place = record.own_place();
        record.put_seat(
            place,
            &if self.seat.managed {
                Seat::default()
            } else {
                successor
            },
        );
        self.outdate_reading(record);
    }

    pub fn state(&self) -> State {
        self.seat.state
    }

    pub(super) fn enter(&mut self, now: f64, state: State, need: Need) {
        self.seat = Seat {
            state,
            since: now,
            need,
            class: 0,
            growth_mb: 0.0,
            peak_mb: 0.0,
            surprising: false,
            ..self.seat
        };
    }

    pub(super) fn publish(&mut self, now: f64, record: &mut impl Record) -> usize {
        self.seat.seen_at = now;
        let place = record.own_place();
        record.put_seat(place, &self.seat);
        place
    }

    pub(super) fn workload_row(&self, now: f64, record: &mut impl Record) -> Workload {
        let key = self.seat.workload;
        let mut row = record.get(key).unwrap_or_else(|| {
            Workload::new(self.seat.app, Name::new(&self.workload), self.seat.clean_mb)
        });
        row.entry = Entry { key, used_at: now };
        row.is_blind = self.is_blind.into();
        row
    }

    /// No manager adds a worker just after one has left for want of memory, unless `workers.min`
    /// makes it. The second such worker in a row stays, as leaving would gain nothing.
    fn join(&mut self, now: f64, record: &mut impl Record) {
        self.joined_at = Some(now);
        let place = record.own_place();
        let booting = (record.seats().get(place)).filter(|seat| seat.state == State::Booting);
        let started_at = booting.map_or(now, |seat| seat.since);
        let mut workload = self.workload_row(now, record);
        workload.idle_mb = self.seat.clean_mb;
        record.put(&workload);
        if (0.0..CALM_SECONDS).contains(&(started_at - workload.left_at)) {
            self.refills = workload.refills + 1;
        }
        self.seat.managed &= self.refills < REFILLS_BY_MINIMUM;
    }

    /// A parent that sizes its pool with the calculator is a manager, whatever it calls its workers.
    fn seek_manager(&mut self, now: f64, record: &mut impl Record) {
        let may_have_one = !self.seat.managed && self.refills < REFILLS_BY_MINIMUM;
        if may_have_one && now - self.manager_sought_at >= audit::AUDIT_SECONDS {
            self.manager_sought_at = now;
            let decision = record.get::<Decision>(Decision::key(self.seat.app, self.seat.cgroup));
            self.seat.managed = decision.is_some_and(|decision| decision.pid == self.seat.parent);
        }
    }

    /// The limit's row, audited and read again if it is time to.
    pub(super) fn survey(
        &mut self,
        now: f64,
        record: &mut impl Record,
        gauges: &mut impl Gauges,
    ) -> Limit {
        let is_new = self.joined_at.is_none();
        if is_new {
            self.join(now, record);
        }
        self.seek_manager(now, record);
        let mut limit = audit::limit_of(now, &self.seat, record);
        let is_due = |then: f64, seconds| is_new || (now - then).abs() >= seconds;
        let audit_is_due = is_due(limit.kills.audited_at, audit::AUDIT_SECONDS);
        if audit_is_due || is_due(limit.read_at, READING_SECONDS) {
            // Both go by the seats, ours included.
            self.publish(now, record);
            if audit_is_due {
                audit::run(now, &self.seat, &mut limit, record, gauges);
            }
            self.read_capacity(now, &mut limit, record, gauges);
            record.put(&limit);
        }
        self.limit_mb = limit.limit_mb;
        limit
    }

    fn read_capacity(
        &self,
        now: f64,
        limit: &mut Limit,
        record: &mut impl Record,
        gauges: &mut impl Gauges,
    ) {
        let beside = record
            .seats()
            .iter()
            .filter(|seat| seat.is_beside(&self.seat));
        let held_mb: f64 = beside.map(Seat::held_mb).sum();
        let room = gauges.room();
        let capacity_mb = room.map_or(f64::INFINITY, |room| room.free_mb + held_mb);
        let is_first = limit.limit_mb == 0.0;
        let before_mb = if is_first {
            capacity_mb
        } else {
            limit.capacity_mb[0]
        };
        limit.capacity_mb = [capacity_mb, before_mb];
        limit.read_at = now;
        if let Some(room) = room {
            limit.limit_mb = room.limit_mb;
            limit.configured_mb = room.configured_mb.unwrap_or(0.0);
        }
    }

    /// Memory that was freed before our seat said so must not be counted as room twice.
    pub(super) fn outdate_reading(&self, record: &mut impl Record) {
        if let Some(limit) = record.get::<Limit>(self.seat.pool) {
            record.put(&Limit {
                read_at: 0.0,
                ..limit
            });
        }
    }
}
