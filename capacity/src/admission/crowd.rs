//! A limit on the jobs that run at once, after kills that no job's size explains.
//!
//! Files in tmpfs and a neighbour's memory belong to no worker, so nobody can claim them.

use bytemuck::{Pod, Zeroable};

const SHARE_KEPT: f64 = 0.8;

/// Kills that come this close together have one cause.
const ROUND_SECONDS: f64 = 3.0;

/// The limit rises by a step at a time. Each further round of kills makes the steps slower.
const STEP_SHARE: f64 = 0.02;
const FIRST_STEP_SECONDS: f64 = 30.0;
const SLOWEST_STEP_SECONDS: f64 = 1800.0;
const SLOWDOWN: f64 = 4.0;
const STEPS: f64 = 20.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Crowd {
    jobs: f64,
    killed_at: f64,
    step_seconds: f64,
}

impl Crowd {
    pub fn limit(&self, now: f64) -> Option<usize> {
        let steps = ((now - self.killed_at).abs() / self.step_seconds).floor();
        let step = (self.jobs * STEP_SHARE).max(1.0);
        (self.jobs > 0.0 && steps < STEPS).then_some((self.jobs + steps * step) as usize)
    }

    /// With one job running or none, fewer would not have helped.
    pub fn after_kill(self, now: f64, running: usize) -> Self {
        let in_force = self.limit(now).is_some();
        if running < 2 || (in_force && (now - self.killed_at).abs() < ROUND_SECONDS) {
            return self;
        }
        Self {
            jobs: (running as f64 * SHARE_KEPT).floor(),
            killed_at: now,
            step_seconds: if in_force {
                (self.step_seconds * SLOWDOWN).min(SLOWEST_STEP_SECONDS)
            } else {
                FIRST_STEP_SECONDS
            },
        }
    }
}
