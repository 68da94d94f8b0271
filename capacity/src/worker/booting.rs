//! Before Laravel boots: a new worker claims its own idle size.

use super::claimant::Claimant;
use crate::admission::need::Need;
use crate::admission::seat::{Seat, State};
use crate::admission::turn::Pool;
use crate::record::Record;
use crate::record::rows::Limit;

/// Laravel cannot hear of a restart until it has booted, so this wait is kept short.
const PATIENCE_SECONDS: f64 = 15.0;
pub const BOOT_POLL_SECONDS: f64 = 0.05;

/// A process that has only begun to boot.
#[derive(Clone, Copy, Debug)]
pub struct Booting {
    seat: Seat,
    /// The worker that it replaces kept its room for it.
    has_room: bool,
}

impl Claimant {
    /// `located` names the process and its limit.
    pub fn announce(now: f64, located: Seat, record: &mut impl Record) -> Booting {
        let seats = record.seats().iter().copied().enumerate();
        let beside: Vec<(usize, Seat)> = seats.filter(|(_, s)| s.is_beside(&located)).collect();
        let idle_mb = beside.iter().map(|(_, s)| s.clean_mb).fold(0.0, f64::max);
        let seat = Seat {
            state: State::Booting,
            since: now,
            seen_at: now,
            need: Need::exactly(idle_mb),
            ..located
        };
        let reserved = beside.iter().find(|(_, s)| s.state == State::Reserved);
        if let Some((place, _)) = reserved {
            record.put_seat(*place, &Seat::default());
        }
        let place = record.own_place();
        record.put_seat(place, &seat);
        Booting {
            seat,
            has_room: reserved.is_some(),
        }
    }
}

impl Booting {
    /// Jobs may have claimed the room between a manager's reading and our start. They must end first.
    pub fn must_wait(&self, now: f64, record: &mut impl Record) -> bool {
        let is_busy = |seat: &&Seat| {
            matches!(seat.state, State::Popping | State::Running) && seat.is_beside(&self.seat)
        };
        // A limit in the app's config is not known yet, but a neighbour knows it.
        let busy = record.seats().iter().find(is_busy).map(|seat| seat.pool);
        let Some(limit) = busy.and_then(|pool| record.get::<Limit>(pool)) else {
            return false;
        };
        let place = record.own_place();
        let pool = Pool::new(
            now,
            &self.seat,
            (record.seats(), place),
            limit.capacity_mb(),
            None,
        );
        !self.has_room
            && now - self.seat.since < PATIENCE_SECONDS
            && pool.shortfall_mb(self.seat.need) > 0.0
            && !pool.is_stuck(self.seat.need)
    }
}
