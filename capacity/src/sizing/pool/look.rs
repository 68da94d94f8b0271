//! Decides when a workload's first workers have been watched for long enough to be believed.

use super::history::MEMORY_SECONDS;

/// A peak that has not grown by this factor for this long has stopped growing.
const GROWTH: f64 = 1.05;
const STEADY_SECONDS: f64 = 1.0;

/// One that is still growing by then is not booting.
const LONGEST_SECONDS: f64 = 30.0;

#[derive(Clone, Debug, Default)]
pub struct Look {
    began: Option<f64>,
    /// When the peak last grew, and to what.
    grew: (f64, f64),
    /// How many workers there were when the look ended.
    workers: Option<usize>,
    booted: usize,
    /// When the pool last grew beyond those workers, if that is still remembered.
    busy_at: Option<f64>,
}

impl Look {
    pub fn observe(&mut self, now: f64, peak_mb: f64, workers: usize, booted: usize) {
        let began = *self.began.get_or_insert(now);
        if peak_mb > self.grew.1 * GROWTH {
            self.grew = (now, peak_mb);
        }
        // A slow boot has long pauses.
        let steady = now - self.grew.0 >= STEADY_SECONDS.max((self.grew.0 - began) / 2.0);
        match self.workers {
            Some(at_first) if booted > at_first.max(self.booted) => self.busy_at = Some(now),
            Some(_) => self.busy_at = self.busy_at.filter(|&at| now - at < MEMORY_SECONDS),
            None if steady || now - began >= LONGEST_SECONDS => {
                self.workers = Some(workers);
            }
            None => {}
        }
        self.booted = booted;
    }

    pub fn seconds(&self, now: f64) -> f64 {
        self.began.map_or(0.0, |began| now - began)
    }

    pub fn is_over(&self) -> bool {
        self.workers.is_some()
    }

    /// An idle worker looks like a cheap one. That the pool grew shows that there were jobs.
    pub fn saw_jobs(&self) -> bool {
        self.busy_at.is_some()
    }
}
