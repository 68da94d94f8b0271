//! What a job may take, and what several may take together.

use bytemuck::{Pod, Zeroable};

const DEVIATIONS: f64 = 4.0;

/// Memory above the worker's resting size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Need {
    pub mean_mb: f64,
    pub variance: f64,
    pub worst_mb: f64,
}

impl Need {
    pub fn exactly(mb: f64) -> Self {
        Self {
            mean_mb: mb,
            variance: 0.0,
            worst_mb: mb,
        }
    }

    /// Enough for either of the two.
    pub fn or(self, other: Self) -> Self {
        Self {
            mean_mb: self.mean_mb.max(other.mean_mb),
            variance: self.variance.max(other.variance),
            worst_mb: self.worst_mb.max(other.worst_mb),
        }
    }

    pub fn at_most(self, mb: f64) -> Self {
        Self {
            mean_mb: self.mean_mb.min(mb),
            worst_mb: self.worst_mb.min(mb),
            ..self
        }
    }

    /// One rare run that no pool could make room for must not hold up all the light ones.
    pub fn within_reach(self, reachable_mb: f64) -> Self {
        let is_rare = Self::exactly(self.mean_mb).is_light_beside(Self::exactly(reachable_mb));
        match is_rare && self.worst_mb > reachable_mb {
            true => self.at_most(reachable_mb / 2.0),
            false => self,
        }
    }

    /// The most that a run is likely to take.
    pub fn likely_mb(self) -> f64 {
        self.mean_mb + DEVIATIONS * self.variance.sqrt()
    }

    /// For a job that has taken `peak_mb` so far. One that is past its worst may not be done yet.
    pub fn having_taken(self, peak_mb: f64) -> Self {
        let further_mb = (peak_mb - self.worst_mb).clamp(0.0, peak_mb / 4.0);
        self.or(Self::exactly(peak_mb + further_mb))
    }

    /// Too small to stand in the way of `other`.
    pub fn is_light_beside(self, other: Self) -> bool {
        self.worst_mb < other.worst_mb / 2.0
    }
}

/// Several needs. Jobs whose size follows their input are not all at their worst at once.
#[derive(Clone, Copy, Debug, Default)]
pub struct Demand {
    sum: Need,
    largest_excess_mb: f64,
}

impl Demand {
    pub fn with(self, need: Need) -> Self {
        Self {
            sum: Need {
                mean_mb: self.sum.mean_mb + need.mean_mb,
                variance: self.sum.variance + need.variance,
                worst_mb: self.sum.worst_mb + need.worst_mb,
            },
            largest_excess_mb: self.largest_excess_mb.max(need.worst_mb - need.mean_mb),
        }
    }

    pub fn mb(self) -> f64 {
        let spread_mb = DEVIATIONS * self.sum.variance.sqrt() + self.largest_excess_mb;
        self.sum.worst_mb.min(self.sum.mean_mb + spread_mb)
    }
}

impl FromIterator<Need> for Demand {
    fn from_iter<I: IntoIterator<Item = Need>>(needs: I) -> Self {
        needs.into_iter().fold(Self::default(), Self::with)
    }
}
