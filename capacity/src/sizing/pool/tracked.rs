//! One worker, followed from reading to reading.

use super::reserve::IN_STEP_SECONDS;
use crate::reading::Worker;

/// A peak that rose by this factor was reached since the last reading, seen or not.
const RISE: f64 = 1.1;

/// How much more than its known peak a killed worker is taken to have needed: a factor, and a
/// least amount. The Kubernetes Vertical Pod Autoscaler uses the same two.
const AFTER_KILL: (f64, f64) = (1.2, 100.0);

#[derive(Clone, Debug)]
pub struct Tracked {
    pub worker: Worker,
    /// Its highest peak, counting descendants that have since exited.
    pub peak_mb: f64,
    /// The most that it is known to have held since the last reading.
    pub reached_mb: f64,
    /// Its estimate, less what it held when usage was read.
    pub owed_mb: f64,
}

impl Tracked {
    pub fn new(worker: Worker, before: Option<&Self>) -> Self {
        let known_mb = before.map_or(0.0, |before| before.peak_mb);
        // The peak of an old worker that is new to us may be from any time.
        let datable = before.is_some() || worker.age < IN_STEP_SECONDS;
        let rose = datable && worker.peak_mb > known_mb * RISE;
        Self {
            peak_mb: worker.peak_mb.max(known_mb),
            reached_mb: if rose {
                worker.peak_mb
            } else {
                worker.footprint_mb()
            },
            owed_mb: 0.0,
            worker,
        }
    }

    pub fn needed_when_killed_mb(&self) -> f64 {
        let (factor, least_mb) = AFTER_KILL;
        (self.peak_mb * factor).max(self.peak_mb + least_mb)
    }
}
