//! Holds the pool at its size after an OOM kill, since the memory that a kill frees is not room.

use serde::{Deserialize, Serialize};

/// The kernel's count of OOM kills.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct KillCounter(Option<i64>);

impl KillCounter {
    /// The kills since the last reading. A first reading shows none, and a lower one is a reset.
    pub fn rise(&mut self, count: Option<i64>) -> Option<i64> {
        let count = count?;
        let before = self.0.replace(count)?;
        Some(count.saturating_sub(before)).filter(|&kills| kills > 0)
    }
}

/// Its clock is the application's, which tests move: seconds since the epoch.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct OomHold {
    pub counter: KillCounter,
    until: Option<f64>,
    seconds: f64,
    ceiling: Option<i64>,
}

impl OomHold {
    /// Returns the length of the hold. No length means no hold, and leaves a running one alone.
    pub fn start(&mut self, now: f64, seconds: i64) -> Option<i64> {
        (seconds > 0).then(|| {
            self.seconds = seconds as f64;
            (self.until, self.ceiling) = (Some(now + self.seconds), None);
            seconds
        })
    }

    pub fn until(&self) -> Option<f64> {
        self.until
    }

    /// Fixed at `workers` the first time that it is asked for in a hold.
    pub fn ceiling(&mut self, now: f64, workers: i64) -> Option<i64> {
        // A clock that is set back must not stretch the hold. The second allows for rounding.
        self.until = self.until.filter(|&until| now < until).map(|until| {
            if until - now > self.seconds + 1.0 {
                now + self.seconds
            } else {
                until
            }
        });
        self.ceiling = self.until.map(|_| self.ceiling.unwrap_or(workers.max(0)));
        self.ceiling
    }
}
