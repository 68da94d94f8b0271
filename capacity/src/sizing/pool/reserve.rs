//! Memory that workers do not hold now and will want again.

use super::binomial;
use super::history::Shape;
use crate::reading::Worker;

/// Workers that start together meet their first jobs, and so their peaks, together.
pub const IN_STEP_SECONDS: f64 = 30.0;

/// The live workers of one workload, added up.
#[derive(Clone, Copy, Debug, Default)]
pub struct Census {
    pub workers: usize,
    pub resident_mb: f64,
    swapped_mb: f64,
    young: usize,
    settling_charge_mb: f64,
    /// What typical use adds to the workers that are not settling.
    typical_mb: f64,
}

/// What one workload, or the whole pool, has yet to take.
#[derive(Clone, Copy, Debug, Default)]
pub struct Reserve {
    /// To reach typical use, which must stay under `max_memory_percent`.
    pub typical_mb: f64,
    /// To reach the plausible simultaneous peak, which must stay under the limit.
    pub peak_mb: f64,
    /// What workers held above their low level when they were read, and may since have freed.
    pub passing_mb: f64,
}

impl std::ops::AddAssign for Reserve {
    fn add_assign(&mut self, other: Self) {
        self.typical_mb += other.typical_mb;
        self.peak_mb += other.peak_mb;
        self.passing_mb += other.passing_mb;
    }
}

impl Census {
    /// `settling_mb` is the worker's settling charge, if it has one.
    pub fn count(&mut self, worker: &Worker, shape: Shape, settling_mb: Option<f64>) {
        self.workers += 1;
        self.young += usize::from(worker.age < IN_STEP_SECONDS);
        self.resident_mb += worker.resident_mb;
        self.swapped_mb += worker.swapped_mb;
        match settling_mb {
            Some(charge_mb) => self.settling_charge_mb += charge_mb,
            None => self.typical_mb += shape.mean_mb - worker.resident_mb,
        }
    }

    pub fn reserve(&self, shape: Shape) -> Reserve {
        let to_peak_mb = self.plausible_mb(shape, 0) - self.resident_mb;
        Reserve {
            typical_mb: self.typical_mb.max(0.0),
            peak_mb: to_peak_mb.max(self.settling_charge_mb).max(self.swapped_mb),
            passing_mb: (self.resident_mb - self.workers as f64 * shape.low_mb).max(0.0),
        }
    }

    /// What one more worker adds to the plausible peak. Any after it add their whole peak.
    pub fn next_worker_mb(&self, shape: Shape) -> f64 {
        self.plausible_mb(shape, 1) - self.plausible_mb(shape, 0)
    }

    fn plausible_mb(&self, shape: Shape, added: usize) -> f64 {
        let workers = self.workers + added;
        // The young move as one: the first may peak like any worker, and the rest with it.
        let followers = (self.young + added).saturating_sub(1);
        let by_chance = binomial::together(workers - followers, shape.share) + followers;
        let at_peak = by_chance.max(shape.together).min(workers);
        workers as f64 * shape.low_mb + at_peak as f64 * (shape.peak_mb - shape.low_mb)
    }
}
