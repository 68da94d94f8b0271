//! The state behind `OomBackoff`. Times are seconds since the epoch, on the application's clock.

use capacity::sizing::oom_hold;
use ext_php_rs::flags::ClassFlags;
use ext_php_rs::prelude::*;

use super::process;
use super::settings::Settings;

#[php_class]
#[php(name = "QueueAutoscale\\Native\\OomHold", flags = ClassFlags::Final)]
#[derive(Clone)]
pub struct OomHold(oom_hold::OomHold);

#[php_impl]
impl OomHold {
    pub fn __construct(exported: Option<&str>) -> Self {
        Self(
            exported
                .and_then(|json| serde_json::from_str(json).ok())
                .unwrap_or_default(),
        )
    }

    pub fn export(&self) -> Option<String> {
        serde_json::to_string(&self.0).ok()
    }

    pub fn new_kills(&mut self, count: Option<i64>) -> Option<i64> {
        self.0.counter.rise(count)
    }

    /// Returns the length of the hold, unless holds are turned off.
    pub fn start(&mut self, settings: Settings, now: f64) -> Option<i64> {
        let limits = process::with(|process| process.manager.limits(&settings));
        self.0.start(now, limits.oom_backoff_seconds)
    }

    pub fn until(&self) -> Option<f64> {
        self.0.until()
    }

    pub fn ceiling(&mut self, now: f64, workers: i64) -> Option<i64> {
        self.0.ceiling(now, workers)
    }
}
