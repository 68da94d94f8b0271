//! What a worker and its descendants hold together, with shared pages counted once.

use std::path::Path;

use crate::host::descendants::{Descendants, has_children};
use crate::host::files::Files;
use crate::host::keys;
use crate::host::process::Reader;
use crate::reading::{BYTES_PER_MB, Pid};

/// `/proc/<pid>/statm`
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Statm {
    pub private_mb: f64,
    /// Files and shared memory that it has mapped, such as PHP's own code.
    pub shared_mb: f64,
}

impl Statm {
    /// `None` for a process that has let go of its memory.
    pub fn parse(statm: &[u8]) -> Option<Self> {
        let mb = |pages: u64| pages as f64 * rustix::param::page_size() as f64 / BYTES_PER_MB;
        let mut pages = keys::words(statm).skip(1).map(keys::number);
        let (resident, shared) = (pages.next()??, pages.next()??);
        (resident > 0).then(|| Self {
            private_mb: mb(resident.saturating_sub(shared)),
            shared_mb: mb(shared),
        })
    }
}

pub(super) struct Family {
    pid: Pid,
    descendants: Descendants,
    files: Files,
    /// The descendants that held memory at the last look.
    members: Vec<Pid>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Sighting {
    /// `None` if a process came or went as the shares were added up.
    pub held_mb: Option<f64>,
    pub has_children: bool,
    pub lost_child: bool,
}

impl Family {
    pub fn new(pid: Pid) -> Self {
        Self {
            pid,
            descendants: Descendants::of(pid),
            files: Files::default(),
            members: Vec::new(),
        }
    }

    /// `own` reads the worker's own `statm`.
    pub fn look(&mut self, own: impl Fn() -> Statm) -> Sighting {
        let before = std::mem::take(&mut self.members);
        let held_mb = if before.is_empty() && !has_children() {
            Some(own().private_mb)
        } else {
            self.add_up(own)
        };
        Sighting {
            held_mb,
            has_children: !self.members.is_empty(),
            lost_child: before
                .iter()
                .any(|pid| self.members.binary_search(pid).is_err()),
        }
    }

    fn add_up(&mut self, own: impl Fn() -> Statm) -> Option<f64> {
        self.files.exhausted = false;
        let proc = self.files.folder(Path::new("/proc"))?;
        self.descendants.update(&proc, &mut self.files)?;
        let mut reader = Reader::new(&proc, &mut self.files);
        let statm = |reader: &mut Reader, pid| Statm::parse(reader.table(pid, "statm")?);

        let (mut members, mut has_forks) = (Vec::new(), false);
        for (process, _) in self.descendants.iter() {
            let Some((memory, stat)) =
                statm(&mut reader, process.pid).zip(reader.stat(process.pid))
            else {
                continue;
            };
            self.members.push(process.pid);
            // Between vfork and exec, a child shows its parent's very memory.
            if !stat.is_fork || statm(&mut reader, stat.parent) != Some(memory) {
                has_forks |= stat.is_fork;
                members.push((process.pid, memory));
            }
        }
        self.members.sort_unstable();
        members.push((self.pid, own()));
        if !has_forks {
            return Some(members.iter().map(|(_, memory)| memory.private_mb).sum());
        }

        // The kernel walks each page to share it out, so this is asked only where there are forks.
        let mut held_mb = 0.0;
        for &(pid, memory) in &members {
            let rollup = reader.table(pid, "smaps_rollup").unwrap_or_default();
            let share_mb = keys::kb_as_mb(rollup, "Pss_Anon:").or(keys::kb_as_mb(rollup, "Pss:"));
            held_mb += share_mb.unwrap_or(memory.private_mb);
        }
        let all_live = members
            .iter()
            .all(|&(pid, _)| statm(&mut reader, pid).is_some());
        all_live.then_some(held_mb)
    }
}
