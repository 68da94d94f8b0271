//! Decides whether a worker may take a job. Nothing here reads a file or a clock.

pub mod crowd;
mod leaving;
pub mod need;
pub mod recent;
pub mod seat;
pub mod sizes;
pub mod turn;

pub use leaving::Departure;

/// A manager adds no worker for this long after one has waited. It would only have to leave again.
pub const CALM_SECONDS: f64 = 8.0;

/// A job of unknown size keeps its whole claim for this long. It then shrinks towards what the job holds.
pub const GUESS_SECONDS: f64 = 60.0;

/// What a job or a worker of unknown size is taken to need.
pub fn unseen_mb(limit_mb: f64) -> f64 {
    (limit_mb / 3.0).min(512.0)
}

/// What claims leave free under a limit: for the kernel's own use, and for error in a measurement.
pub fn margin_mb(limit_mb: f64) -> f64 {
    (20.0 + limit_mb * 0.02).min(512.0)
}
