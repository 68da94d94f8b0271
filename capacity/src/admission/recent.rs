//! How a worker has spent its last few seconds.

/// Time counts for less the longer ago it was: by a factor of e for each of these.
const FADING_SECONDS: f64 = 10.0;

#[derive(Clone, Copy, Debug, Default)]
pub struct Recent {
    pub waited: f64,
    /// Running jobs that no other worker was waiting to run, so that this one was needed.
    pub needed: f64,
}

impl Recent {
    pub fn after_waiting(self, seconds: f64) -> Self {
        let (faded, weight) = self.faded(seconds);
        Self {
            waited: faded.waited + weight,
            ..faded
        }
    }

    pub fn after_job(self, seconds: f64, was_needed: bool) -> Self {
        let (faded, weight) = self.faded(seconds);
        Self {
            needed: faded.needed + if was_needed { weight } else { 0.0 },
            ..faded
        }
    }

    /// What is left of it after `seconds`, and what those seconds count for.
    fn faded(self, seconds: f64) -> (Self, f64) {
        let kept = (-seconds / FADING_SECONDS).exp();
        let faded = Self {
            waited: self.waited * kept,
            needed: self.needed * kept,
        };
        (faded, FADING_SECONDS * (1.0 - kept))
    }
}
