//! Before a pop: claim, look at the queue, wait or leave.

use std::collections::BTreeMap;

use super::audit;
use super::claimant::Claimant;
use super::gauges::Gauges;
use crate::admission::need::Need;
use crate::admission::recent::Recent;
use crate::admission::seat::{Key, Seat, State};
use crate::admission::turn::Pool;
use crate::admission::unseen_mb;
use crate::record::Record;
use crate::record::rows::{Class, Limit, Workload};

/// Other hosts may take this many jobs between our look and our pop. Once the queue has stood
/// still for a moment, only its first job counts.
const LOOK_AHEAD: usize = 3;
const STILL_SECONDS: f64 = 1.0;
const LOOK_SECONDS: f64 = 1.0;

/// A queue's first waiter asks this often, its second half as often, and so on.
const POLL_SECONDS: f64 = 0.02;
const SLOWEST_POLL_SECONDS: f64 = 0.5;
const POP_POLL_SECONDS: f64 = 0.002;

/// A ticket that has not been shown for this long is void: the worker was paused.
const TICKET_SECONDS: f64 = 5.0;

/// A shorter wait is only a turn at the pop.
const BRIEF_SECONDS: f64 = 0.5;

/// What the worker knows of the jobs that are next in the queue.
#[derive(Clone, Copy, Debug)]
pub enum Head<'a> {
    NotLooked,
    /// The driver cannot show them.
    Hidden,
    /// Their classes, in answer to [`Answer::Look`]. There is at least one.
    Classes(&'a [Key]),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Answer {
    Pop,
    /// Ask again with the classes of up to this many jobs.
    Look(usize),
    /// Ask again after this many seconds.
    Wait(f64),
    Leave,
}

/// A waiter's place in line. It keeps it while it goes round Laravel's loop and its other queues.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ticket {
    queue: Key,
    since: f64,
    shown_at: f64,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Look {
    queue: Key,
    at: f64,
    depth: usize,
    /// What the jobs that it showed need.
    found: Option<Need>,
}

enum Verdict {
    Pop(Need),
    /// There is no room, and waiting would not make any.
    GoAhead(Need),
    Look(usize),
    Wait(Need, f64),
}

impl Claimant {
    pub fn ask(
        &mut self,
        now: f64,
        queue: Key,
        head: Head,
        record: &mut impl Record,
        gauges: &mut impl Gauges,
    ) -> Answer {
        match self.seat.state {
            State::Leaving => return Answer::Leave,
            State::Popping | State::Running => self.enter(now, State::Idle, Need::default()),
            _ => {}
        }
        self.is_blind = matches!(head, Head::Hidden);
        let limit = self.survey(now, record, gauges);
        let workload = record
            .get::<Workload>(self.seat.workload)
            .unwrap_or_default();
        let unseen_mb = unseen_mb(limit.limit_mb);
        // A large pool looks at many jobs of few classes, and each read is a system call under the lock.
        let mut known = BTreeMap::new();
        let need_of = |&class: &Key| {
            *known.entry(class).or_insert_with(|| {
                let class = record.get::<Class>(class).unwrap_or_default();
                class.sizes.need(unseen_mb)
            })
        };
        let mut needs: Vec<Need> = match head {
            Head::Classes(classes) => classes.iter().map(need_of).collect(),
            _ => Vec::new(),
        };

        self.ticket
            .take_if(|ticket| now - ticket.shown_at > TICKET_SECONDS);
        self.look.take_if(|look| look.queue != queue);
        let me = Seat {
            queue,
            state: State::Idle,
            since: self.ticket.map_or(now, |ticket| ticket.since),
            seen_at: now,
            ..self.seat
        };
        let place = record.own_place();
        let capacity_mb = limit.capacity_mb();
        let seats = record.seats();
        let pool = Pool::new(
            now,
            &me,
            (seats, place),
            capacity_mb,
            limit.crowd.limit(now),
        );

        (self.room_mb, self.reachable_mb) = (pool.room_mb(), pool.reachable_mb());
        let within_reach = |need: Need| need.within_reach(self.reachable_mb);
        needs
            .iter_mut()
            .for_each(|need| *need = within_reach(*need));
        let heaviest = workload.heaviest(now).map(within_reach);
        let blind = Need::exactly(unseen_mb).or(heaviest.unwrap_or_default());
        let verdict = match head {
            Head::Classes(_) => self.with_classes(&pool, &needs),
            _ if pool.admits(blind) => Verdict::Pop(blind),
            Head::NotLooked => self.before_looking(&pool),
            Head::Hidden => self.without_looking(&pool, heaviest, limit.limit_mb),
        };
        let waiting_for = match verdict {
            Verdict::Wait(need, _) => Some(need),
            _ => None,
        };
        let departure = self.departure(&pool, waiting_for, &limit);
        let has_kills = seats
            .iter()
            .any(|s| s.state == State::Killed && s.app == me.app);

        if let Some(crowd) = limit.crowd.raised(now, pool.jobs()) {
            record.put(&Limit { crowd, ..limit });
        }
        if has_kills {
            self.notices.extend(audit::collect(now, me.app, record));
        }
        self.seat.queue = queue;
        let answer = match departure {
            Some(reason) => {
                self.depart(now, reason, limit, record);
                Answer::Leave
            }
            None => self.act(now, verdict),
        };
        self.publish(now, record);
        answer
    }

    /// The pop, or the look, found no job.
    pub fn found_empty(&mut self, now: f64, record: &mut impl Record) {
        self.ticket
            .take_if(|ticket| ticket.queue == self.seat.queue);
        (self.look, self.busy) = (None, false);
        if self.ticket.is_none() {
            self.recent = Recent::default();
        }
        self.enter(now, State::Idle, Need::default());
        self.publish(now, record);
    }

    /// Hands a claim back unused, and keeps the worker's place in line.
    pub fn postpone(&mut self, now: f64, record: &mut impl Record) {
        let found = self.look.take().and_then(|look| look.found);
        self.wait(now, found.unwrap_or(self.seat.need));
        self.publish(now, record);
    }

    /// A waiter looks again only when the queue may have moved, or there is room for what it saw.
    fn before_looking(&self, pool: &Pool) -> Verdict {
        let seen = self
            .look
            .filter(|look| pool.now - look.at < LOOK_SECONDS && pops_since(pool, look.at) == 0);
        match seen
            .and_then(|look| look.found)
            .map(|need| judge(pool, need))
        {
            Some(wait @ Verdict::Wait(..)) => wait,
            _ => Verdict::Look(depth(pool)),
        }
    }

    /// Pops that were under way as we looked may take the first of the jobs that we saw.
    fn with_classes(&mut self, pool: &Pool, needs: &[Need]) -> Verdict {
        let Some(look) = &mut self.look else {
            return Verdict::Look(depth(pool));
        };
        let taken = pops_since(pool, look.at);
        if taken >= look.depth {
            // A fast pool would overtake another look of the same depth too.
            return Verdict::Look(2 * taken);
        }
        let moved_at = pool.colleagues().map(|seat| seat.popped_at);
        let is_still = pool.now - moved_at.fold(pool.me.since, f64::max) >= STILL_SECONDS;
        let possible = taken + 1 + if is_still { 0 } else { LOOK_AHEAD };
        let need = needs
            .iter()
            .take(possible)
            .copied()
            .fold(Need::default(), Need::or);
        look.found = Some(need);
        judge(pool, need)
    }

    fn without_looking(&self, pool: &Pool, heaviest: Option<Need>, limit_mb: f64) -> Verdict {
        let known = heaviest.unwrap_or(Need::exactly(unseen_mb(limit_mb)));
        let surprises = pool.colleagues().filter(|seat| seat.surprising);
        let need = surprises.map(|seat| seat.need).fold(known, Need::or);
        let need = need.at_most(limit_mb / 2.0);
        // Workers that wake together pop one by one, so that only one can meet an unseen class.
        if !self.busy && pool.colleagues().any(|seat| pool.is_mid_pop(seat)) {
            return Verdict::Wait(need, POP_POLL_SECONDS);
        }
        judge(pool, need)
    }

    fn act(&mut self, now: f64, verdict: Verdict) -> Answer {
        match verdict {
            Verdict::Pop(need) | Verdict::GoAhead(need) => {
                self.enter(now, State::Popping, need);
                self.seat.surprising = matches!(verdict, Verdict::GoAhead(_));
                Answer::Pop
            }
            Verdict::Look(depth) => {
                self.look = Some(Look {
                    queue: self.seat.queue,
                    at: now,
                    depth,
                    found: None,
                });
                Answer::Look(depth)
            }
            Verdict::Wait(need, seconds) => {
                self.wait(now, need);
                Answer::Wait(seconds)
            }
        }
    }

    fn wait(&mut self, now: f64, need: Need) {
        let ticket = self.ticket.get_or_insert(Ticket {
            queue: self.seat.queue,
            since: now,
            shown_at: now,
        });
        let seconds = now - std::mem::replace(&mut ticket.shown_at, now);
        self.recent = self.recent.after_waiting(seconds);
        let since = ticket.since;
        if now - since > BRIEF_SECONDS {
            self.seat.waited_at = now;
        }
        self.enter(since, State::Waiting, need);
    }
}

fn judge(pool: &Pool, need: Need) -> Verdict {
    if pool.admits(need) {
        return Verdict::Pop(need);
    }
    if pool.must_go_ahead(need) {
        return Verdict::GoAhead(need);
    }
    let is_ahead = |seat: &&Seat| seat.is_waiting(pool.now) && seat.since < pool.me.since;
    let ahead = pool.colleagues().filter(is_ahead).count();
    let is_brief =
        pool.now - pool.me.since < POLL_SECONDS && pool.others().any(|s| pool.is_mid_pop(s));
    let seconds = if is_brief {
        POP_POLL_SECONDS
    } else {
        POLL_SECONDS
    };
    Verdict::Wait(
        need,
        (seconds * (ahead + 1) as f64).min(SLOWEST_POLL_SECONDS),
    )
}

fn pops_since(pool: &Pool, time: f64) -> usize {
    let has_popped = |seat: &&Seat| pool.is_mid_pop(seat) || seat.popped_at >= time;
    pool.colleagues().filter(has_popped).count()
}

fn depth(pool: &Pool) -> usize {
    pops_since(pool, pool.now) + 1 + LOOK_AHEAD
}
