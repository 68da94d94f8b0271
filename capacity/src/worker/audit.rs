//! Frees the seats of workers that died, and tells an OOM kill from any other death.
//!
//! A worker that exits, times out or meets a fatal error gives up its seat itself. One that leaves
//! it behind was OOM-killed only if the kernel's count of such kills rose too.

use super::event::{Event, Notice, Victim};
use super::gauges::Gauges;
use crate::admission::seat::{Key, Seat, State};
use crate::record::rows::{Class, Kills, Limit, Workload};
use crate::record::{Entry, Record};

pub(super) const AUDIT_SECONDS: f64 = 1.0;

/// The kernel counts a kill before its victim has died.
const DYING_SECONDS: f64 = 5.0;

/// Long enough for a supervisor to start a worker, which then takes the seat over.
const RESERVED_SECONDS: f64 = 3.0;
const UNREPORTED_SECONDS: f64 = 86_400.0;

/// A killed job was still growing, and had grown since it was last looked at.
const KILLED_FACTOR: f64 = 1.25;
const KILLED_EXTRA_MB: f64 = 16.0;

/// The row of the limit that `me` is under.
pub fn limit_of(now: f64, me: &Seat, record: &mut impl Record) -> Limit {
    let entry = Entry {
        key: me.pool,
        used_at: now,
    };
    Limit {
        entry,
        ..record.get(me.pool).unwrap_or_default()
    }
}

/// Audits the seats for `me`, whose limit's row is `limit`. The caller stores that row.
pub fn run(
    now: f64,
    me: &Seat,
    limit: &mut Limit,
    record: &mut impl Record,
    gauges: &mut impl Gauges,
) {
    let seats = record.seats().to_vec();
    let mut dead = Vec::new();
    let mut live_pools = Vec::new();
    for (place, seat) in seats.iter().enumerate() {
        let age = (now - seat.since).abs();
        let is_over = match seat.state {
            State::Vacant => false,
            State::Reserved => age > RESERVED_SECONDS,
            State::Killed => age > UNREPORTED_SECONDS,
            State::Booting => !record.is_held(place),
            _ if record.is_held(place) => {
                live_pools.push(seat.pool);
                false
            }
            _ => {
                dead.push((place, *seat));
                false
            }
        };
        if is_over {
            record.put_seat(place, &Seat::default());
        }
    }

    // Read after the seats, so that the kill of each that is dead has been counted.
    let counters = gauges.kills();
    let known = limit.kills.audited_at > 0.0;
    let new_kills = (counters.in_cgroup - limit.kills.in_cgroup).max(0) * i64::from(known);
    let is_recent = (now - limit.kills.counted_at).abs() < DYING_SECONDS;
    limit.kills = Kills {
        audited_at: now,
        // A counter that could not be read is 0, and must not pass for a rise when it next is.
        in_cgroup: counters.in_cgroup.max(limit.kills.in_cgroup),
        on_machine: counters.on_machine.max(limit.kills.on_machine),
        unmatched: new_kills + limit.kills.unmatched * i64::from(is_recent),
        counted_at: if new_kills > 0 {
            now
        } else {
            limit.kills.counted_at
        },
    };
    let has_victim = dead.iter().any(|(_, seat)| seat.pool == me.pool);
    if new_kills > 0 && (has_victim || !counters.counts_strangers) {
        let running = || (seats.iter()).filter(|s| s.is_beside(me) && s.state == State::Running);
        if !running().any(|seat| seat.surprising) {
            let idle = (seats.iter()).filter(|s| s.is_beside(me) && s.state == State::Idle);
            limit.crowd =
                limit
                    .crowd
                    .after_kills(now, new_kills as usize, running().count(), idle.count());
        }
    }

    // The OOM killer picks the largest.
    dead.sort_by(|a, b| b.1.held_mb().total_cmp(&a.1.held_mb()));
    for (place, seat) in dead {
        let was_killed = if seat.pool == me.pool {
            limit.read_at = 0.0;
            take_kill(&mut limit.kills)
        } else if live_pools.contains(&seat.pool) {
            continue;
        } else {
            take_kill_of_machine(seat.pool, counters.on_machine, record)
        };
        if was_killed && seat.class != 0 {
            learn_from_kill(now, &seat, record);
        }
        let killed = Seat {
            state: State::Killed,
            since: now,
            ..seat
        };
        record.put_seat(place, &if was_killed { killed } else { Seat::default() });
    }
}

/// Audits the workers in a manager's cgroup, and gives the kills for its log.
pub fn for_manager(
    now: f64,
    app: Key,
    cgroup: Key,
    record: &mut impl Record,
    gauges: &mut impl Gauges,
) -> Vec<Notice> {
    let is_ours = |seat: &&Seat| seat.is_worker() && seat.app == app && seat.cgroup == cgroup;
    if let Some(&worker) = record.seats().iter().find(is_ours) {
        let mut limit = limit_of(now, &worker, record);
        run(now, &worker, &mut limit, record, gauges);
        record.put(&limit);
    }
    collect(now, app, record)
}

/// Takes the kills of `app`'s workers off the record, for its log. The largest comes first.
pub fn collect(now: f64, app: Key, record: &mut impl Record) -> Vec<Notice> {
    let seats = record.seats().iter().copied().enumerate();
    let mut killed: Vec<_> = seats
        .filter(|(_, seat)| seat.state == State::Killed && seat.app == app)
        .collect();
    killed.sort_by(|a, b| b.1.held_mb().total_cmp(&a.1.held_mb()));
    let report = |(place, seat): (usize, Seat)| {
        record.put_seat(place, &Seat::default());
        Event::WorkerKilled(victim(place, &seat, record)).rationed(now, app, record)
    };
    killed.into_iter().filter_map(report).collect()
}

pub(super) fn victim(place: usize, seat: &Seat, record: &mut impl Record) -> Victim {
    let class = (seat.class != 0).then(|| record.get::<Class>(seat.class));
    let workload = record.get::<Workload>(seat.workload).unwrap_or_default();
    Victim {
        pid: seat.pid,
        workload: workload.name.text().to_owned(),
        job: (class.flatten()).map(|class| {
            let label = record.label(place).unwrap_or_default();
            (class.name.text().to_owned(), label)
        }),
        held_mb: seat.held_mb(),
        limit_mb: record.get::<Limit>(seat.pool).unwrap_or_default().limit_mb,
    }
}

pub(super) fn take_kill(kills: &mut Kills) -> bool {
    let taken = kills.unmatched > 0;
    kills.unmatched -= i64::from(taken);
    taken
}

/// A container that is started again gets a new cgroup, and the old one's count goes with it.
fn take_kill_of_machine(pool: Key, on_machine: i64, record: &mut impl Record) -> bool {
    let Some(mut limit) = record.get::<Limit>(pool) else {
        return false;
    };
    let counted = on_machine > limit.kills.on_machine;
    limit.kills.on_machine += i64::from(counted);
    let taken = counted || take_kill(&mut limit.kills);
    record.put(&limit);
    taken
}

pub(super) fn learn_from_kill(now: f64, seat: &Seat, record: &mut impl Record) {
    let Some(mut class) = record.get::<Class>(seat.class) else {
        return;
    };
    class.kills += 1;
    // A job that was killed before it had grown says nothing of its class's size.
    let needed_mb = seat.peak_mb * KILLED_FACTOR + KILLED_EXTRA_MB;
    if class.sizes.is_measured() && needed_mb > class.sizes.typical_mb() {
        class.sizes.record(now, needed_mb);
    }
    class.sizes.note_unfinished(needed_mb);
    record.put(&class);
    if let Some(mut workload) = record.get::<Workload>(seat.workload) {
        workload.meet(now, &class, seat.need.worst_mb);
        record.put(&workload);
    }
}
