//! What this process holds and has used, as cheaply as the kernel will say.

use std::fs::File;
use std::io;
use std::os::unix::fs::FileExt;

use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;

use super::family::Statm;
use crate::host::process::Status;

/// Resetting the high-water mark costs more than a light job's whole admission.
const WORTH_RESETTING_MB: f64 = 1.0;

pub(super) struct Meter {
    statm: File,
    status: File,
    /// Refused under gVisor, and once a process has changed its uid.
    clear_refs: Option<File>,
    /// The kernel's high-water mark when it was last read or reset.
    mark_mb: f64,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Usage {
    /// With that of the children that have ended.
    pub cpu_seconds: f64,
    faults: i64,
    children_faults: i64,
}

impl Usage {
    pub fn now() -> Self {
        let of = |who| {
            getrusage(who).map_or((0.0, 0), |usage| {
                let time = usage.user_time() + usage.system_time();
                let faults = usage.minor_page_faults() + usage.major_page_faults();
                (time.num_microseconds() as f64 / 1e6, faults)
            })
        };
        let (own, children) = (of(UsageWho::RUSAGE_SELF), of(UsageWho::RUSAGE_CHILDREN));
        Self {
            cpu_seconds: own.0 + children.0,
            faults: own.1,
            children_faults: children.1,
        }
    }

    /// Memory is taken only through a page fault. gVisor counts none.
    pub fn may_have_grown_since(&self, before: &Self) -> bool {
        self.faults == 0
            || (self.faults, self.children_faults) != (before.faults, before.children_faults)
    }
}

impl Meter {
    pub fn open() -> Result<Self, String> {
        let open = |path| {
            File::open(path).map_err(|cause: io::Error| format!("{path} cannot be read: {cause}"))
        };
        let mut meter = Self {
            statm: open("/proc/self/statm")?,
            status: open("/proc/self/status")?,
            clear_refs: File::options()
                .write(true)
                .open("/proc/self/clear_refs")
                .ok(),
            mark_mb: 0.0,
        };
        meter.take_peak_mb();
        Ok(meter)
    }

    pub fn statm(&self) -> Statm {
        Statm::parse(read(&self.statm, &mut [0; 128])).unwrap_or_default()
    }

    /// The most private memory since the last call, or 0 if the kernel cannot tell.
    pub fn take_peak_mb(&mut self) -> f64 {
        let status = Status::parse(read(&self.status, &mut [0; 4096]));
        let (Some(mark_mb), Some(resident_mb)) = (status.peak_mb, status.resident_mb) else {
            return 0.0;
        };
        let has_risen = mark_mb > self.mark_mb;
        let reset = |file: &File| file.write_at(b"5", 0).is_ok();
        let was_reset = mark_mb - resident_mb >= WORTH_RESETTING_MB
            && self.clear_refs.as_ref().is_some_and(reset);
        self.mark_mb = if was_reset { resident_mb } else { mark_mb };
        if has_risen {
            mark_mb - self.statm().shared_mb
        } else {
            0.0
        }
    }
}

fn read<'a>(file: &File, buffer: &'a mut [u8]) -> &'a [u8] {
    let bytes = file.read_at(buffer, 0).unwrap_or(0);
    &buffer[..bytes]
}
