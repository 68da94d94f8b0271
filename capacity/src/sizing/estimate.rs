//! What one worker costs, and who says so.

use serde::{Deserialize, Serialize};

pub const MIN_CORES: f64 = 0.01;
pub const MIN_MB: f64 = 16.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Origin {
    Measured,
    Config,
    Default,
}

impl Origin {
    pub fn name(self) -> &'static str {
        match self {
            Self::Measured => "measured",
            Self::Config => "config",
            Self::Default => "default",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        let all = [Self::Measured, Self::Config, Self::Default];
        all.into_iter().find(|origin| origin.name() == name)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Figure {
    pub value: f64,
    pub origin: Origin,
    pub samples: Option<i64>,
}

impl Figure {
    pub fn new(value: f64, origin: Origin) -> Self {
        Self {
            value,
            origin,
            samples: None,
        }
    }

    pub fn measured(value: f64, samples: i64) -> Self {
        Self {
            value,
            origin: Origin::Measured,
            samples: Some(samples),
        }
    }

    /// NaN stays NaN, so that a cost nobody knows is not taken for the smallest one.
    pub fn at_least(self, minimum: f64) -> Self {
        let value = if self.value < minimum {
            minimum
        } else {
            self.value
        };
        Self { value, ..self }
    }

    pub fn floored_at(self, peak: Option<TypicalPeak>) -> Self {
        match peak {
            Some(peak) if peak.mb > self.value => Self::measured(peak.mb, peak.workers),
            _ => self,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub cpu: Figure,
    pub memory: Figure,
}

/// What the workers of a group typically peak at.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct TypicalPeak {
    pub mb: f64,
    pub workers: i64,
}

impl TypicalPeak {
    /// The nearest-rank p90. Under ten samples that is the maximum, so the lower median is used.
    pub fn of(peaks_mb: &mut [f64]) -> Option<Self> {
        let count = peaks_mb.len();
        let rank = match count {
            0 => return None,
            1..10 => (count - 1) / 2,
            _ => (9 * count).div_ceil(10) - 1,
        };
        let (_, &mut mb, _) = peaks_mb.select_nth_unstable_by(rank, f64::total_cmp);
        Some(Self {
            mb,
            workers: count as i64,
        })
    }
}
