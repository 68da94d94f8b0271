//! A limit on the jobs that run at once, after kills that no job's size explains.
//!
//! Files in tmpfs and a neighbour's memory belong to no worker, so nobody can claim them.

use bytemuck::{Pod, Zeroable};

const SHARE_KEPT: f64 = 0.9;
const LIFTED_AFTER_SECONDS: f64 = 2.0 * 3600.0;

/// Kills that come this close together have one cause.
const ROUND_SECONDS: f64 = 3.0;

/// While jobs wait for it, the limit rises by steps. Each further round of kills slows them.
const STEP_SHARE: f64 = 0.02;
const FIRST_STEP_SECONDS: f64 = 120.0;
const SLOWDOWN: f64 = 8.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Crowd {
    jobs: f64,
    killed_at: f64,
    raised_at: f64,
    step_seconds: f64,
}

impl Crowd {
    pub fn limit(&self, now: f64) -> Option<usize> {
        let is_in_force = self.jobs > 0.0 && (now - self.killed_at).abs() < LIFTED_AFTER_SECONDS;
        is_in_force.then_some(self.jobs as usize)
    }

    /// `running` counts the jobs that were killed too. Where most workers were `idle`, or one job
    /// ran, the number of jobs was not the cause.
    pub fn after_kills(self, now: f64, kills: usize, running: usize, idle: usize) -> Self {
        if running < 2 || idle > running {
            return self;
        }
        let in_force = self.limit(now).map(|_| self);
        let is_same_round = (now - self.killed_at).abs() < ROUND_SECONDS;
        let survivors = running.saturating_sub(kills) as f64;
        Self {
            jobs: (survivors * SHARE_KEPT)
                .ceil()
                .clamp(1.0, in_force.map_or(f64::MAX, |it| it.jobs)),
            killed_at: now,
            raised_at: now,
            step_seconds: match in_force {
                Some(_) if is_same_round => self.step_seconds,
                Some(_) => (self.step_seconds * SLOWDOWN).min(LIFTED_AFTER_SECONDS),
                None => FIRST_STEP_SECONDS,
            },
        }
    }

    /// One step higher, if `running` jobs are all that it allows and it is time to try more.
    pub fn raised(self, now: f64, running: usize) -> Option<Self> {
        let is_due = (now - self.raised_at).abs() >= self.step_seconds;
        (running >= self.limit(now)? && is_due).then(|| Self {
            jobs: self.jobs + (self.jobs * STEP_SHARE).max(1.0),
            raised_at: now,
            ..self
        })
    }
}
