//! The counters of OOM kills.

use std::path::{Path, PathBuf};

use super::files::Files;
use super::keys;
use super::layout::Layout;
use super::memory::{self, Names};

/// The counter that covers this process, with the folder that holds it.
pub fn count<'a>(layout: &'a Layout, proc: &'a Path, files: &mut Files) -> Option<(&'a Path, i64)> {
    let names = Names::of(&layout.memory);
    for level in &layout.memory.levels {
        if let Some(events) = files.record_at(&level.join(names.events)) {
            return Some((level, parse(events)?));
        }
        // A level above our own counts the kills of others.
        if files.record_at(&level.join(names.usage)).is_some() {
            return None;
        }
    }
    // So does the machine's counter, for a container or under a limit.
    if layout.isolated || memory::own_level(&layout.memory, files).is_some() {
        return None;
    }
    Some((proc, of_machine(proc, files)?))
}

pub fn of_machine(proc: &Path, files: &mut Files) -> Option<i64> {
    let proc = files.folder(proc)?;
    parse(files.table(&proc, "vmstat")?)
}

fn parse(counters: &[u8]) -> Option<i64> {
    keys::count(counters, "oom_kill")?.try_into().ok()
}

/// One count for a process that may be moved between cgroups.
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
