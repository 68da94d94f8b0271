//! Exits to give memory back, and tells the manager and the log why.

use super::claimant::Claimant;
use super::event::Event;
use crate::admission::Departure;
use crate::admission::need::Need;
use crate::admission::seat::{Seat, State};
use crate::admission::turn::Pool;
use crate::record::Record;
use crate::record::rows::{Class, Limit};

/// supervisord and systemd give up on a process that keeps exiting as it starts.
const MIN_AGE_SECONDS: f64 = 5.0;

impl Claimant {
    pub(super) fn departure(
        &self,
        pool: &Pool,
        waiting_for: Option<Need>,
        limit: &Limit,
    ) -> Option<Departure> {
        self.joined_at
            .filter(|at| pool.now - at >= MIN_AGE_SECONDS)?;
        pool.departure(waiting_for, self.recent, limit.left_at)
    }

    pub(super) fn depart(
        &mut self,
        now: f64,
        reason: Departure,
        limit: Limit,
        record: &mut impl Record,
    ) {
        // What the seat goes on claiming is the size of the worker that will replace it.
        let successor_mb = match reason {
            Departure::Bloated => self.seat.clean_mb,
            Departure::InTheWay | Departure::Spare => 0.0,
        };
        if reason != Departure::Bloated {
            let stays = |seat: &&Seat| {
                seat.workload == self.seat.workload
                    && seat.parent == self.seat.parent
                    && seat.is_staying()
            };
            let workers = record.seats().iter().filter(stays).count();
            let mut workload = self.workload_row(now, record);
            (workload.left_at, workload.refills) = (now, self.refills);
            if reason == Departure::Spare {
                workload.shrink_to(now, workers.saturating_sub(1));
            }
            record.put(&workload);
        }
        self.enter(now, State::Leaving, Need::exactly(successor_mb));
        record.put(&Limit {
            left_at: now,
            ..limit
        });
        let most_kept = self.kept_mb.iter().max_by(|a, b| a.1.total_cmp(b.1));
        let kept_by = most_kept.and_then(|(&class, _)| record.get::<Class>(class));
        let left = Event::Left {
            reason,
            workload: self.workload.clone(),
            resting_mb: self.seat.resting_mb,
            clean_mb: self.seat.clean_mb,
            kept_by: kept_by.map(|class| class.name.text().to_owned()),
        };
        self.notices
            .extend(left.rationed(now, self.seat.app, record));
    }
}
