//! What the embedded classes need that belongs to no one object.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use capacity::host::process::{Status, name};
use capacity::monitor::Question;
use capacity::report::section;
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

    /// With `recent`, a watched worker is not read again in this cycle.
    pub fn resident_mb(proc: Bytes, pid: i64, recent: bool) -> Option<f64> {
        let watched = u32::try_from(pid)
            .ok()
            .filter(|_| recent && folder(&proc).is_none());
        watched
            .and_then(|pid| process::with(|process| process.monitor.pool().resident_mb(pid)))
            .or_else(|| status(&proc, pid)?.resident_mb)
    }

    pub fn typical_peak_mb(peaks: &ZendHashTable) -> Option<f64> {
        Some(TypicalPeak::of(&mut values::numbers(peaks))?.mb)
    }

    /// Cores and MB.
    pub fn default_cost(settings: Settings) -> Vec<f64> {
        let limits = process::with(|process| process.monitor.limits(&settings));
        vec![limits.worker_cores, limits.worker_mb]
    }

    pub fn limit_keys() -> Vec<&'static str> {
        LIMIT_KEYS.to_vec()
    }

    /// Null when there are none, which spares nearly every call an array.
    pub fn take_warnings() -> Option<Vec<String>> {
        Some(process::take_warnings()).filter(|warnings| !warnings.is_empty())
    }

    /// The report, as JSON.
    pub fn explain(
        settings: Settings,
        manager: bool,
        minimums: &ZendHashTable,
        workload: Option<Bytes>,
        artisan: Option<Bytes>,
    ) -> String {
        let minimums = values::minimums(minimums);
        process::with(|process| {
            let question = Question {
                workload: workload.map(|workload| name(&workload).into_owned()),
                artisan: artisan.map(|file| OsStr::from_bytes(&file).into()),
                minimums,
                cpu_percent: process.last.cpu_percent,
                oom_ceiling: process.last.oom_ceiling,
            };
            process.with_context(
                &settings,
                manager || process.last.manager,
                |monitor, context| monitor.explain(context, &question).to_string(),
            )
        })
    }

    /// That JSON, as lines of text.
    pub fn describe(report: &str) -> PhpResult<Vec<String>> {
        let report = serde_json::from_str(report).map_err(|error| error.to_string())?;
        Ok(section::lines(&report))
    }

    /// Lets a test show what a bug in Rust does to PHP, as no input is known to cause one.
    pub fn panic(message: &str) {
        process::with(|_| panic!("{message}"));
    }
}

fn status(proc: &[u8], pid: i64) -> Option<Status> {
    let pid = pid.try_into().ok()?;
    Some(process::with(|process| {
        process.monitor.status(process::now(), folder(proc), pid)
    }))
}

/// `None` for the usual folder, which follows `queue_autoscale.root`.
fn folder(proc: &[u8]) -> Option<&Path> {
    (proc != b"/proc").then(|| Path::new(OsStr::from_bytes(proc)))
}
