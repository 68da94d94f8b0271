//! From a pop to the job's end: the claim follows the job, and its size is recorded.

use super::audit;
use super::claimant::Claimant;
use super::event::Event;
use super::gauges::Gauges;
use crate::admission::need::Need;
use crate::admission::seat::{Key, Seat, State};
use crate::admission::{GUESS_SECONDS, unseen_mb};
use crate::record::rows::{Class, Label};
use crate::record::{self, Entry, Name, Record};

/// A class that only ever fails is measured by its failures, once it has had this many.
const FAILURES_BELIEVED: u64 = 3;

/// A change of less than this is not worth writing down while the job runs.
const NOTICEABLE_MB: f64 = 1.0;

/// A job that reuses more than this of what its worker had kept looks smaller than it is.
const HIDING_MB: f64 = 16.0;

/// Of the room, for a job of unknown size that went ahead. The rest is for the light jobs.
const GUESS_SHARE: f64 = 0.9;

const QUICK_SECONDS: f64 = 0.05;

const MAX_CLASSES_KEPT: usize = 256;

pub struct Job<'a> {
    pub class: &'a str,
    pub label: Label,
}

/// How a job went.
#[derive(Clone, Copy, Debug)]
pub struct Run {
    /// Above what the worker held as it began.
    pub peak_mb: f64,
    /// What the worker holds now that it has given back what it can.
    pub resting_mb: f64,
    pub cpu_seconds: f64,
    pub ending: Ending,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    /// It had the time to reach its peak.
    Completed,
    /// It threw, timed out or lost a child.
    Failed,
    /// It put itself back, as a rate limiter does before the job's work begins.
    Released,
}

impl Claimant {
    /// The key of a class or a queue of this worker's app.
    pub fn key(&self, name: &[u8]) -> Key {
        record::key(self.seat.app, name)
    }

    /// The claim becomes that of the job's own class.
    pub fn begin(&mut self, now: f64, job: &Job, record: &mut impl Record) {
        let key = self.key(job.class.as_bytes());
        job.class.clone_into(&mut self.class_name);
        let class = self.class_row(now, key, record);
        let is_unseen = !class.sizes.is_measured();
        let mut need = (class.sizes.need(unseen_mb(self.limit_mb))).within_reach(self.reachable_mb);
        self.is_guess = is_unseen;
        let surprising = is_unseen || self.seat.surprising;
        if is_unseen {
            // Its name must be on record before it can be killed.
            record.put(&class);
            // Until a job has finished, the manager prices a worker by what one claims.
            let mut workload = self.workload_row(now, record);
            if workload.runs == 0 {
                workload.job_mb = need.worst_mb;
                record.put(&workload);
            }
            // A guess for which there was no room must not stop the jobs for which there is.
            if self.seat.surprising {
                need = need.at_most((self.room_mb * GUESS_SHARE).max(class.sizes.peak_mb()));
            }
        }
        self.enter(now, State::Running, need);
        (self.seat.class, self.seat.surprising, self.seat.popped_at) = (key, surprising, now);
        (self.ticket, self.look, self.busy, self.claimed) = (None, None, true, need);
        let place = self.publish(now, record);
        record.put_label(place, &job.label);
    }

    /// Whether the others should hear that the job holds `growth_mb`.
    pub fn has_news(&self, now: f64, growth_mb: f64) -> bool {
        (growth_mb - self.seat.growth_mb).abs() >= NOTICEABLE_MB
            || now - self.seat.seen_at >= audit::AUDIT_SECONDS
    }

    /// The job holds `growth_mb` now, and has held `peak_mb`.
    pub fn grow(
        &mut self,
        now: f64,
        (growth_mb, peak_mb): (f64, f64),
        record: &mut impl Record,
        gauges: &mut impl Gauges,
    ) {
        let has_risen = peak_mb >= self.seat.peak_mb + NOTICEABLE_MB;
        self.seat.growth_mb = growth_mb;
        self.seat.peak_mb = self.seat.peak_mb.max(peak_mb);
        let mut claim = self.claimed;
        if self.is_guess {
            let share = (GUESS_SECONDS / (now - self.seat.since)).min(1.0);
            claim = claim.at_most((claim.worst_mb * share).max(2.0 * self.seat.peak_mb));
        }
        self.seat.need = claim.having_taken(self.seat.peak_mb);
        // Workers that are about to take the same class must not wait for this one to end.
        let is_surge = peak_mb > self.claimed.likely_mb() + HIDING_MB;
        if has_risen && (is_surge || peak_mb > self.claimed.worst_mb) {
            self.seat.surprising = true;
            let mut class = self.class_row(now, self.seat.class, record);
            class.sizes.note_unfinished(peak_mb);
            if is_surge {
                class.sizes.note_surge(peak_mb);
            }
            self.store(now, &class, None, record);
        }
        self.publish(now, record);
        // In a pool of long jobs, nobody else would.
        let limit = audit::limit_of(now, &self.seat, record);
        if (now - limit.kills.audited_at).abs() >= audit::AUDIT_SECONDS {
            self.survey(now, record, gauges);
        }
    }

    /// A child of the job vanished just as the kernel counted a kill. Says if that was its kill.
    pub fn lose_child(
        &mut self,
        now: f64,
        record: &mut impl Record,
        gauges: &mut impl Gauges,
    ) -> bool {
        let mut limit = audit::limit_of(now, &self.seat, record);
        audit::run(now, &self.seat, &mut limit, record, gauges);
        let was_killed = audit::take_kill(&mut limit.kills);
        record.put(&limit);
        if was_killed {
            audit::learn_from_kill(now, &self.seat, record);
            // The last look may have found the child already half gone.
            let at_peak = Seat {
                growth_mb: self.seat.peak_mb,
                ..self.seat
            };
            let victim = audit::victim(record.own_place(), &at_peak, record);
            self.notices
                .extend(Event::ChildKilled(victim).rationed(now, self.seat.app, record));
        }
        was_killed
    }

    /// Records the job's size, and releases its claim.
    pub fn finish(&mut self, now: f64, run: Run, record: &mut impl Record) {
        let mut class = self.class_row(now, self.seat.class, record);
        class.runs += u64::from(run.ending != Ending::Released);
        let mut peak_mb = run.peak_mb.max(self.seat.peak_mb);
        let typical_mb = class.sizes.typical_mb();
        if self.seat.bloat_mb() > HIDING_MB {
            peak_mb = typical_mb.clamp(peak_mb, peak_mb + self.seat.bloat_mb());
        }
        let is_believed = match class.sizes.is_measured() {
            true => peak_mb > typical_mb,
            false => run.ending == Ending::Failed && class.runs >= FAILURES_BELIEVED,
        };
        if run.ending == Ending::Completed || is_believed {
            class.sizes.record(now, peak_mb);
        }

        // A class's first run in a worker also loads its code, which is no leak.
        let kept_mb = run.resting_mb - self.seat.resting_mb;
        if let Some(total_mb) = self.kept_mb.get_mut(&self.seat.class) {
            *total_mb += kept_mb;
            class.note_kept(kept_mb);
        } else if self.kept_mb.len() < MAX_CLASSES_KEPT {
            self.kept_mb.insert(self.seat.class, kept_mb);
        }
        self.store(now, &class, Some(Run { peak_mb, ..run }), record);

        if self.seat.held_mb() - run.resting_mb > HIDING_MB {
            self.outdate_reading(record);
        }
        self.recent = self
            .recent
            .after_job(now - self.seat.since, self.was_needed(now, record));
        self.rest(run.resting_mb);
        self.enter(now, State::Idle, Need::default());
        self.publish(now, record);
    }

    /// What the worker holds between jobs.
    pub fn rest(&mut self, resting_mb: f64) {
        self.seat.resting_mb = resting_mb;
    }

    /// Not if another worker, which could have run the job, has waited since before it began.
    fn was_needed(&self, now: f64, record: &mut impl Record) -> bool {
        let could_have = |seat: &Seat| {
            seat.queue == self.seat.queue && seat.is_waiting(now) && seat.since < self.seat.since
        };
        // Reading the seats would cost a quick job more than the answer is worth.
        now - self.seat.since < QUICK_SECONDS || !record.seats().iter().any(could_have)
    }

    fn class_row(&self, now: f64, key: Key, record: &mut impl Record) -> Class {
        let row = record.get(key).unwrap_or_else(|| Class {
            app: self.seat.app,
            name: Name::new(&self.class_name),
            ..Class::default()
        });
        Class {
            entry: Entry { key, used_at: now },
            ..row
        }
    }

    fn store(&self, now: f64, class: &Class, run: Option<Run>, record: &mut impl Record) {
        record.put(class);
        let mut workload = self.workload_row(now, record);
        workload.meet(now, class, unseen_mb(self.limit_mb));
        if let Some(run) = run {
            workload.note_job(now, run.peak_mb, run.cpu_seconds, now - self.seat.since);
        }
        record.put(&workload);
    }
}
