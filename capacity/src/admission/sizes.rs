//! What the runs of one job class have taken.

use bytemuck::{Pod, Zeroable};

use super::need::Need;

/// The mean and the spread follow about this many runs.
const LONG_RUN: f64 = 64.0;
const SHORT_RUN: f64 = 4.0;

/// A peak is kept for its period and the next. A period takes both this long and this many runs.
const PERIOD_SECONDS: f64 = 6.0 * 3600.0;
const PERIOD_RUNS: f64 = 16.0;

/// A class that has run once is claimed at this much more. From the second run on, its spread shows.
const DOUBT: f64 = 0.1;

const MIN_CLAIM_MB: f64 = 1.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Sizes {
    samples: f64,
    /// These two leave out what a run took beyond every other: `Demand` allows for that once.
    mean_mb: f64,
    variance: f64,
    /// The mean of the last few runs, which follows a class that grows.
    lately_mb: f64,
    /// Of this period and of the one before.
    peaks_mb: [f64; 2],
    period_began: f64,
    period_samples: f64,
    /// The most that a job which is still running has taken.
    unfinished_mb: f64,
}

impl Sizes {
    pub fn is_measured(&self) -> bool {
        self.samples > 0.0
    }

    pub fn typical_mb(&self) -> f64 {
        self.mean_mb
    }

    pub fn peak_mb(&self) -> f64 {
        self.finished_peak_mb().max(self.unfinished_mb)
    }

    pub fn record(&mut self, now: f64, mb: f64) {
        if self.is_measured() {
            let weight = 1.0 / self.samples.min(LONG_RUN);
            let distance_mb = mb.min(self.finished_peak_mb()) - self.mean_mb;
            self.mean_mb += weight * distance_mb;
            self.variance = (1.0 - weight) * (self.variance + weight * distance_mb.powi(2));
        } else {
            (self.mean_mb, self.period_began) = (mb, now);
        }
        self.samples += 1.0;
        self.lately_mb += (mb - self.lately_mb) / self.samples.min(SHORT_RUN);

        if self.period_samples >= PERIOD_RUNS && (now - self.period_began).abs() >= PERIOD_SECONDS {
            self.peaks_mb = [0.0, self.peak_mb()];
            (self.period_began, self.period_samples, self.unfinished_mb) = (now, 0.0, 0.0);
        }
        self.period_samples += 1.0;
        self.peaks_mb[0] = self.peaks_mb[0].max(mb);
    }

    pub fn note_unfinished(&mut self, mb: f64) {
        self.unfinished_mb = self.unfinished_mb.max(mb);
    }

    /// A run is far above the recent ones. It may be the first of many.
    pub fn note_surge(&mut self, mb: f64) {
        self.lately_mb = self.lately_mb.max(mb);
    }

    /// What the next run claims. Few samples count as a wide spread.
    pub fn need(&self, unseen_mb: f64) -> Need {
        if !self.is_measured() {
            return Need::exactly(unseen_mb).having_taken(self.unfinished_mb);
        }
        let spread_mb = 2.0 * (self.variance / self.samples).sqrt();
        let worst_mb = self.peak_mb() * (1.0 + DOUBT / self.samples.powi(2)) + spread_mb;
        let mean_mb = self.mean_mb.max(self.lately_mb);
        let measured = Need {
            mean_mb,
            variance: self.variance + ((worst_mb - mean_mb) / self.samples).powi(2),
            worst_mb,
        };
        measured.or(Need::exactly(MIN_CLAIM_MB))
    }

    fn finished_peak_mb(&self) -> f64 {
        self.peaks_mb[0].max(self.peaks_mb[1])
    }
}
