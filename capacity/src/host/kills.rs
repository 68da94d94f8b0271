//! One count of OOM kills for a process that may be moved between cgroups.

use std::path::{Path, PathBuf};

#[derive(Clone, Debug, Default)]
pub struct Kills {
    cgroup: Option<PathBuf>,
    offset: i64,
    last: i64,
}

impl Kills {
    /// The kills that a cgroup had before we were moved to it are not new ones.
    pub fn carry_on(&mut self, cgroup: &Path, count: i64) -> i64 {
        if self.cgroup.as_deref().map(Path::as_os_str) != Some(cgroup.as_os_str())
            && self.cgroup.replace(cgroup.to_owned()).is_some()
        {
            self.offset = self.last.saturating_sub(count);
        }
        self.last = count.saturating_add(self.offset);
        self.last
    }
}
