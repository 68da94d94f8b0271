//! The memory of the visible processes, for a limit that comes with no usage file.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use super::files::Files;
use super::keys;

/// `within` is a line of `/proc/<pid>/cgroup`. Processes known to be outside it are left out.
pub fn sum_mb(proc: &Path, within: Option<&Path>, files: &mut Files) -> Option<f64> {
    let proc = files.folder(proc)?;
    let pids = files.numbered(&proc)?;
    let resident_mb = |(pid, _)| {
        if let Some(within) = within
            && let Some(cgroups) = files.record(&proc, &format!("{pid}/cgroup"))
            && !keys::lines(cgroups).any(|l| Path::new(OsStr::from_bytes(l)).starts_with(within))
        {
            return None;
        }
        keys::kb_as_mb(files.record(&proc, &format!("{pid}/status"))?, "VmRSS:")
    };
    pids.into_iter()
        .filter_map(resident_mb)
        .reduce(|a, b| a + b)
}
