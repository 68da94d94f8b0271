//! Child processes that start and end between two readings.
//!
//! A worker's own peak is kept by the kernel, but a child's goes with it. Two traces remain: the
//! CPU time that its parent collected, and the cgroup's high-water mark.

/// More CPU time than the `stty` that Symfony's console runs at boot.
const TELLING_SECONDS: f64 = 0.03;

/// After this many sightings, we know the children from having seen them.
const ENOUGH_SIGHTINGS: usize = 3;

/// How long to grow slowly while waiting to see one.
const PATIENCE_SECONDS: f64 = 60.0;

/// The mark also counts page cache and neighbours, so a peak drawn from it is not kept for long.
const INFERENCE_SECONDS: f64 = 120.0;

#[derive(Clone, Debug, Default)]
pub struct Children {
    since: Option<f64>,
    sightings: usize,
    /// The mark rose while they ran, so it shows the most that they took.
    bounded: bool,
    inferred: Option<(f64, f64)>,
}

impl Children {
    pub fn observe(&mut self, now: f64, cpu_seconds: f64, sightings: usize) {
        self.sightings = self.sightings.saturating_add(sightings);
        if cpu_seconds >= TELLING_SECONDS || sightings > 0 {
            self.since.get_or_insert(now);
        }
    }

    pub fn exist(&self) -> bool {
        self.since.is_some()
    }

    /// The mark rose, and puts a worker with its children at `peak_mb`, if above what was seen.
    pub fn bound(&mut self, now: f64, peak_mb: Option<f64>) {
        self.bounded = true;
        if let Some(peak_mb) = peak_mb {
            let before = self.inferred_peak_mb(now).unwrap_or(0.0);
            self.inferred = Some((now, peak_mb.max(before)));
        }
    }

    pub fn inferred_peak_mb(&self, now: f64) -> Option<f64> {
        let (at, peak_mb) = self.inferred?;
        (now - at < INFERENCE_SECONDS).then_some(peak_mb)
    }

    pub fn unseen(&self, now: f64) -> bool {
        let waiting = self
            .since
            .is_some_and(|since| now - since < PATIENCE_SECONDS);
        waiting && !self.bounded && self.sightings < ENOUGH_SIGHTINGS
    }
}
