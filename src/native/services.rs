//! What the embedded classes need that belongs to no one object.

use capacity::host::process::Status;
use capacity::record::now;
use capacity::settings::LIMIT_KEYS;
use capacity::sizing::estimate::TypicalPeak;
use ext_php_rs::flags::ClassFlags;
use ext_php_rs::prelude::*;
use ext_php_rs::types::ZendHashTable;

use super::process;
use super::settings::Settings;
use super::values::{self, Bytes};

#[php_class]
#[php(name = "QueueAutoscale\\Native\\Services", flags = ClassFlags::Final)]
pub struct Services;

#[php_impl]
impl Services {
    pub fn peak_mb(proc: Bytes, pid: i64) -> Option<f64> {
        status(&proc, pid)?.peak_mb
    }

    pub fn resident_mb(proc: Bytes, pid: i64) -> Option<f64> {
        status(&proc, pid)?.resident_mb
    }

    pub fn typical_peak_mb(peaks: &ZendHashTable) -> Option<f64> {
        Some(TypicalPeak::of(&mut values::numbers(peaks))?.mb)
    }

    /// Cores and MB.
    pub fn default_cost(settings: Settings) -> Vec<f64> {
        let limits = process::with(|process| process.manager.limits(&settings));
        vec![limits.worker_cores, limits.worker_mb]
    }

    pub fn limit_keys() -> Vec<&'static str> {
        LIMIT_KEYS.to_vec()
    }

    /// The lines that are due in the log, as JSON. Null when there are none.
    pub fn take_warnings() -> Option<String> {
        let lines = Some(process::take_warnings()).filter(|lines| !lines.is_empty())?;
        serde_json::to_string(&lines).ok()
    }

    /// Lets a test show what a bug in Rust does to PHP, as no input is known to cause one.
    pub fn panic(message: &str) {
        process::with(|_| panic!("{message}"));
    }
}

/// The usual folder follows `queue_autoscale.root`.
fn status(proc: &[u8], pid: i64) -> Option<Status> {
    let pid = pid.try_into().ok()?;
    Some(match proc {
        b"/proc" => process::with(|process| process.manager.status(now(), pid)),
        _ => Status::read(values::path(proc), pid),
    })
}
