//! Measures one job: its peak above what the worker held as it began, children included.

use super::family::Family;
use super::meter::{Meter, Usage};
use super::running::{Ending, Run};

/// A job that leaves this much behind is worth collecting garbage for.
const WORTH_FREEING_MB: f64 = 8.0;

/// A child that vanishes this soon after the kernel counts a kill may be its victim.
const DYING_SECONDS: f64 = 1.0;

pub(super) struct Watch {
    meter: Meter,
    family: Family,
    resting_mb: f64,
    /// As the last job ended.
    usage: Usage,
    /// The last job's memory may have been freed only after its end was reported.
    unsettled: bool,
    /// The most that the worker was last known to hold without anything being freed.
    freed_at_mb: f64,
    job: Option<Watched>,
    pub lost_child: bool,
}

#[derive(Default)]
struct Watched {
    held_mb: f64,
    peak_mb: f64,
    had_children: bool,
    kills: Option<i64>,
    killed_at: Option<f64>,
}

pub(super) struct Sample {
    pub growth_mb: f64,
    pub peak_mb: f64,
    pub child_may_be_killed: bool,
}

impl Watch {
    pub fn open() -> Result<Self, String> {
        let meter = Meter::open()?;
        let resting_mb = meter.statm().private_mb;
        Ok(Self {
            meter,
            family: Family::new(std::process::id()),
            resting_mb,
            usage: Usage::now(),
            unsettled: true,
            freed_at_mb: resting_mb,
            job: None,
            lost_child: false,
        })
    }

    pub fn resting_mb(&self) -> f64 {
        self.resting_mb
    }

    /// Between jobs: what the worker holds, if that may have changed.
    pub fn settle(&mut self) -> Option<f64> {
        std::mem::take(&mut self.unsettled).then(|| {
            self.meter.take_peak_mb();
            self.rest();
            self.resting_mb
        })
    }

    pub fn begin(&mut self) {
        self.lost_child = false;
        self.job = Some(Watched {
            held_mb: self.resting_mb,
            peak_mb: self.resting_mb,
            ..Watched::default()
        });
    }

    pub fn had_children(&self) -> bool {
        self.job.as_ref().is_some_and(|job| job.had_children)
    }

    /// `None` between jobs. `kills` reads the kernel's count, and is called only for a job with children.
    pub fn sample(&mut self, now: f64, kills: impl FnOnce() -> i64) -> Option<Sample> {
        let job = self.job.as_mut()?;
        let sighting = self.family.look(|| self.meter.statm());
        job.had_children |= sighting.has_children;
        job.held_mb = sighting.held_mb.unwrap_or(job.held_mb);
        job.peak_mb = job.peak_mb.max(job.held_mb);
        if sighting.has_children || sighting.lost_child {
            let count = kills();
            if job
                .kills
                .replace(count)
                .is_some_and(|before| count > before)
            {
                job.killed_at = Some(now);
            }
        } else {
            job.kills = None;
        }
        Some(Sample {
            growth_mb: (job.held_mb - self.resting_mb).max(0.0),
            peak_mb: job.peak_mb - self.resting_mb,
            child_may_be_killed: sighting.lost_child
                && job.killed_at.is_some_and(|at| now - at < DYING_SECONDS),
        })
    }

    /// Freeing is slow, so a steady leak sets it off once for each few MB and not for each job.
    pub fn has_grown(&mut self) -> bool {
        let has_grown = Usage::now().may_have_grown_since(&self.usage)
            && self.meter.statm().private_mb - self.freed_at_mb >= WORTH_FREEING_MB;
        self.unsettled |= has_grown;
        has_grown
    }

    /// `None` between jobs.
    pub fn finish(&mut self, ending: Ending) -> Option<Run> {
        let job = self.job.take()?;
        let (began_mb, before) = (
            self.resting_mb,
            std::mem::replace(&mut self.usage, Usage::now()),
        );
        let mut peak_mb = job.peak_mb;
        if job.had_children || self.usage.may_have_grown_since(&before) {
            peak_mb = peak_mb.max(self.meter.take_peak_mb());
            self.rest();
        }
        let peak_mb = peak_mb.max(self.resting_mb) - began_mb;
        if self.unsettled {
            self.freed_at_mb = self.meter.statm().private_mb;
        }
        self.unsettled |= peak_mb >= WORTH_FREEING_MB;
        Some(Run {
            peak_mb,
            resting_mb: self.resting_mb,
            cpu_seconds: self.usage.cpu_seconds - before.cpu_seconds,
            ending: if self.lost_child {
                Ending::Failed
            } else {
                ending
            },
        })
    }

    /// A child that stays, such as a browser, is part of the worker from then on.
    fn rest(&mut self) {
        let sighting = self.family.look(|| self.meter.statm());
        self.resting_mb = sighting.held_mb.unwrap_or(self.resting_mb);
        self.freed_at_mb = self.freed_at_mb.min(self.resting_mb);
    }
}
