//! The last hour of one workload, and the shape of worker that it shows.

use std::collections::VecDeque;

use super::binomial;
use crate::sizing::estimate::TypicalPeak;

/// How long a peak outlives the worker that reached it.
pub const MEMORY_SECONDS: f64 = 3600.0;
const PERIOD_SECONDS: f64 = 600.0;

/// Readings closer together than this tell less, and count for less.
const FULL_WEIGHT_SECONDS: f64 = 5.0;

/// A worker that holds this much of the peak is at its peak.
pub const AT_PEAK: f64 = 2.0 / 3.0;

/// A peak that is higher by this factor is another kind of job, with its own habits.
const NEW_PEAK: f64 = 1.25;

/// Workers that started together take about this long to fall out of step.
const OUT_OF_STEP_SECONDS: f64 = 120.0;

/// Until workers have been seen to peak apart, it is as if this many pairs had peaked together.
const ASSUMED_PAIRS: f64 = 4.0;

/// One worker at one reading.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    pub mb: f64,
    pub age: f64,
}

/// A worker as two levels: at `peak_mb` for `share` of the time, and at `low_mb` for the rest.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Shape {
    pub low_mb: f64,
    pub mean_mb: f64,
    pub peak_mb: f64,
    pub share: f64,
    /// The most workers that were seen at their peak together.
    pub together: usize,
}

/// Who was at the peak together.
#[derive(Clone, Copy, Debug, Default)]
struct Company {
    /// The peak that these counts are about.
    peak_mb: f64,
    /// Pairs with both at the peak, and pairs with the first at the peak.
    both: f64,
    first: f64,
    most: usize,
    /// The most among workers that had fallen out of step, and how many of those there were.
    crowd: (usize, usize),
}

#[derive(Clone, Copy, Debug, Default)]
struct Period {
    start: f64,
    peak_mb: f64,
    floor: Option<TypicalPeak>,
    cores: Option<f64>,
    samples: f64,
    sum: f64,
    squares: f64,
    company: Company,
}

#[derive(Clone, Debug, Default)]
pub struct History {
    periods: VecDeque<Period>,
    sampled_at: Option<f64>,
}

impl History {
    pub fn note_peaks(&mut self, now: f64, highest_mb: f64, floor: Option<TypicalPeak>) {
        let period = self.period(now);
        period.peak_mb = period.peak_mb.max(highest_mb);
        period.floor = TypicalPeak::higher(period.floor, floor);
    }

    pub fn note_cores(&mut self, now: f64, cores: f64) {
        let period = self.period(now);
        period.cores = Some(period.cores.unwrap_or(0.0).max(cores));
    }

    pub fn note_samples(&mut self, now: f64, samples: &[Sample]) {
        let since = self
            .sampled_at
            .replace(now)
            .map_or(f64::INFINITY, |then| now - then);
        let weight = (since / FULL_WEIGHT_SECONDS).clamp(0.0, 1.0);
        let peak_mb = self.peak_mb();
        let period = self.period(now);
        for sample in samples {
            period.samples += weight;
            period.sum += weight * sample.mb;
            period.squares += weight * sample.mb * sample.mb;
        }
        period.company.note(samples, peak_mb, weight);
    }

    pub fn floor(&self) -> Option<TypicalPeak> {
        self.periods
            .iter()
            .map(|period| period.floor)
            .fold(None, TypicalPeak::higher)
    }

    pub fn cores(&self) -> Option<f64> {
        self.periods
            .iter()
            .filter_map(|period| period.cores)
            .reduce(f64::max)
    }

    /// The two levels have the mean and the variance of the samples. Of all workers with that
    /// mean, variance and peak, this is the one most likely to overflow a pool.
    pub fn shape(&self) -> Shape {
        let sum = |part: fn(&Period) -> f64| self.periods.iter().map(part).sum::<f64>();
        let (samples, peak_mb) = (sum(|period| period.samples), self.peak_mb());
        let mean_mb = sum(|period| period.sum) / samples;
        let rise_mb = peak_mb - mean_mb;
        if samples <= 0.0 || rise_mb < 1.0 {
            return Shape {
                low_mb: peak_mb,
                mean_mb: peak_mb,
                peak_mb,
                share: 1.0,
                together: 0,
            };
        }
        let variance = (sum(|period| period.squares) / samples - mean_mb * mean_mb).max(0.0);
        let alone = variance / (variance + rise_mb * rise_mb);

        let company = (self.periods.iter().map(|period| period.company))
            .filter(|company| company.peak_mb * NEW_PEAK >= peak_mb)
            .fold(Company::default(), Company::with);
        Shape {
            low_mb: (mean_mb - variance / rise_mb).max(0.0),
            mean_mb,
            peak_mb,
            share: company.share(binomial::upper_bound(alone, samples)),
            together: company.most,
        }
    }

    fn peak_mb(&self) -> f64 {
        self.periods
            .iter()
            .map(|period| period.peak_mb)
            .fold(0.0, f64::max)
    }

    fn period(&mut self, now: f64) -> &mut Period {
        if self
            .periods
            .back()
            .is_none_or(|last| now - last.start >= PERIOD_SECONDS)
        {
            self.periods
                .retain(|period| now - period.start < MEMORY_SECONDS + PERIOD_SECONDS);
            self.periods.push_back(Period {
                start: now,
                ..Period::default()
            });
        }
        let last = self.periods.len() - 1;
        &mut self.periods[last]
    }
}

impl Company {
    fn note(&mut self, samples: &[Sample], peak_mb: f64, weight: f64) {
        if peak_mb > self.peak_mb * NEW_PEAK {
            *self = Self {
                peak_mb,
                ..Self::default()
            };
        }
        let count = |min_age: f64| {
            let old_enough = samples.iter().filter(move |sample| sample.age >= min_age);
            let high = old_enough
                .clone()
                .filter(|sample| sample.mb >= peak_mb * AT_PEAK);
            (high.count(), old_enough.count())
        };
        let (high, all) = count(0.0);
        self.both += weight * (high * high.saturating_sub(1)) as f64;
        self.first += weight * (high * all.saturating_sub(1)) as f64;
        self.most = self.most.max(high);
        let crowd = count(OUT_OF_STEP_SECONDS);
        if crowd.0 > self.crowd.0 {
            self.crowd = crowd;
        }
    }

    fn with(self, other: Self) -> Self {
        Self {
            peak_mb: self.peak_mb.max(other.peak_mb),
            both: self.both + other.both,
            first: self.first + other.first,
            most: self.most.max(other.most),
            crowd: self.crowd.max(other.crowd),
        }
    }

    /// Heavy jobs may come in batches. Then what matters is how many of the others are at their
    /// peak when one is, which quiet hours do not dilute; or a crowd that chance cannot explain.
    fn share(&self, alone: f64) -> f64 {
        let share = alone.max((self.both + ASSUMED_PAIRS) / (self.first + ASSUMED_PAIRS));
        match self.crowd {
            (high, all) if high > binomial::together(all, share) => high as f64 / all as f64,
            _ => share,
        }
    }
}
