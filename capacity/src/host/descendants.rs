//! Follows the processes below one process.
//!
//! Not every kernel has `/proc/<pid>/task/<tid>/children`, so this lists `/proc`. A process is asked
//! for its parent once, and stays a descendant if that parent exits.

use rustc_hash::FxHashMap;
use rustix::process::{WaitId, WaitIdOptions, waitid};

use super::files::{Files, Folder};
use super::process::Reader;
use crate::reading::Pid;

pub const MAX_DESCENDANTS: usize = 32_768;

/// A new process that reuses a pid gets a new inode.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Process {
    pub pid: Pid,
    inode: u64,
}

#[derive(Clone, Debug)]
pub struct Descendants {
    root: Pid,
    /// Every listed process, and for a descendant, the root's child that it is or comes from.
    known: FxHashMap<Process, Option<Process>>,
}

impl Descendants {
    pub fn of(root: Pid) -> Self {
        Self {
            root,
            known: FxHashMap::default(),
        }
    }

    /// Each descendant, with the root's child that it is or comes from. That child may have exited.
    pub fn iter(&self) -> impl Iterator<Item = (Process, Process)> {
        (self.known.iter()).filter_map(|(&process, &branch)| Some((process, branch?)))
    }

    /// `None` if `/proc` could not be read in full, and then nothing has changed.
    pub fn update(&mut self, proc: &Folder, files: &mut Files) -> Option<()> {
        let listing = files.numbered(proc)?;
        let mut known = FxHashMap::with_capacity_and_hasher(listing.len(), Default::default());
        let mut newcomers: FxHashMap<Pid, Vec<Process>> = FxHashMap::default();
        let mut reader = Reader::new(proc, files);
        for (pid, inode) in listing {
            let process = Process { pid, inode };
            let before = self.known.get(&process);
            if before.is_none()
                && let Some(stat) = reader.stat(pid)
            {
                newcomers.entry(stat.parent).or_default().push(process);
            }
            known.insert(process, before.copied().flatten());
        }

        let children = newcomers.remove(&self.root).unwrap_or_default();
        known.extend(children.into_iter().map(|child| (child, Some(child))));
        let mut parents: Vec<(Pid, Process)> = (known.iter())
            .filter_map(|(process, &branch)| Some((process.pid, branch?)))
            .collect();
        let mut count = parents.len();
        while let Some((parent, branch)) = parents.pop() {
            for child in newcomers.remove(&parent).unwrap_or_default() {
                known.insert(child, Some(branch));
                parents.push((child.pid, branch));
                count += 1;
            }
        }
        if count > MAX_DESCENDANTS {
            files.refuse(format!("the pool has over {MAX_DESCENDANTS} processes"));
            return None;
        }
        (!files.exhausted).then(|| self.known = known)
    }
}

/// Of this very process. NOWAIT leaves a child that has exited for PHP to collect.
pub fn has_children() -> bool {
    let peek = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    !matches!(waitid(WaitId::All, peek), Err(rustix::io::Errno::CHILD))
}
