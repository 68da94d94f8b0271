//! CPU usage as the difference between two readings, so that nothing has to sleep.

use crate::reading::CpuSample;

/// What the formula takes until there are two readings.
pub const ASSUMED_PERCENT: f64 = 50.0;

/// A shorter span is noise, so it is left to run on into the next one.
const MIN_TICKS: u64 = 10;
const MIN_SECONDS: f64 = 0.1;

#[derive(Clone, Copy, Debug, Default)]
pub struct CpuLoad {
    baseline: Option<(f64, CpuSample)>,
    percent: Option<f64>,
}

enum Span {
    TooShort,
    /// The counters were reset, or are of another cgroup.
    Broken,
    Percent(f64),
}

impl CpuLoad {
    pub fn percent(&self) -> Option<f64> {
        self.percent
    }

    pub fn forget_percent(&mut self) {
        self.percent = None;
    }

    pub fn forget_baseline(&mut self) {
        self.baseline = None;
    }

    pub fn observe(&mut self, now: f64, sample: CpuSample, cores: f64) {
        let span = match (self.baseline, sample) {
            (_, CpuSample::Percent(percent)) if percent.is_finite() => Span::Percent(percent),
            (Some((then, before)), _) => span(before, sample, now - then, cores),
            (None, _) => Span::Broken,
        };
        match span {
            Span::TooShort => return,
            Span::Broken => {}
            Span::Percent(percent) => self.percent = Some(percent),
        }
        self.baseline = Some((now, sample));
    }
}

fn span(before: CpuSample, after: CpuSample, seconds: f64, cores: f64) -> Span {
    use CpuSample::{Quota, Ticks};
    match (before, after) {
        (
            Ticks {
                busy: busy0,
                total: total0,
            },
            Ticks { busy, total },
        ) => match (busy.checked_sub(busy0), total.checked_sub(total0)) {
            (Some(_), Some(..MIN_TICKS)) => Span::TooShort,
            (Some(busy), Some(total)) => {
                Span::Percent((busy as f64 / total as f64).min(1.0) * 100.0)
            }
            _ => Span::Broken,
        },
        (
            Quota {
                used: used0,
                throttled: throttled0,
                waiting: waiting0,
                ..
            },
            Quota {
                used,
                throttled,
                waiting,
                cpus,
            },
        ) => {
            let used = used - used0;
            let throttled = (throttled - throttled0) / cpus;
            // Pressure includes the time spent throttled, so the two are not added.
            let starved = throttled.max(waiting - waiting0).max(0.0);
            if used < 0.0 {
                Span::Broken
            } else if seconds < MIN_SECONDS && used / cores < MIN_SECONDS {
                Span::TooShort
            } else {
                Span::Percent(((used / cores + starved) / seconds).min(1.0) * 100.0)
            }
        }
        _ => Span::Broken,
    }
}
