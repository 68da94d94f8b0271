//! Reads what each worker holds, with its descendants.

use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};
use rustix::process::{WaitId, WaitIdOptions, waitid};

use super::files::Files;
use super::keys;
use super::process::{Reader, Status};
use super::tree::{Owner, Role, Tree};
use crate::reading::{Pid, Worker};

#[derive(Clone, Debug)]
pub struct Watcher {
    proc: PathBuf,
    tree: Tree,
    /// The owner is this very process, so the kernel can say whether it has any child.
    live: bool,
}

impl Watcher {
    /// Watches the children of the process that is `proc/self` under `root`.
    pub fn of_children(root: &Path) -> Self {
        let mut files = Files::default();
        let status = files.record_at(&root.join("proc/self/status"));
        let pid = status.and_then(|status| keys::count(status, "Pid:")?.try_into().ok());
        let mut watcher = Self::new(root, Owner::Parent(pid.unwrap_or_else(std::process::id)));
        watcher.live = root == Path::new("/");
        watcher
    }

    pub fn new(root: &Path, owner: Owner) -> Self {
        Self {
            proc: root.join("proc"),
            tree: Tree::new(owner),
            live: false,
        }
    }

    pub fn manager(&self) -> Option<Pid> {
        self.tree.manager()
    }

    /// Every live worker, oldest first, or `None` if `/proc` could not be read in full.
    /// `read` holds statuses that were just read for another purpose.
    pub fn scan(
        &mut self,
        now: f64,
        read: &FxHashMap<Pid, Status>,
        files: &mut Files,
    ) -> Option<Vec<Worker>> {
        if self.live && has_no_child() {
            return Some(Vec::new());
        }
        let proc = files.folder(&self.proc)?;
        self.tree.update(now, &proc, files)?;

        let mut reader = Reader::new(&proc, files);
        let mut workers = self.workers(now);
        let places: FxHashMap<Pid, usize> = workers.iter().map(|w| w.pid).zip(0..).collect();
        let mut alive = vec![false; workers.len()];
        for (pid, role) in self.tree.roles() {
            let owner = match *role {
                Role::Worker { .. } => pid,
                Role::Descendant { worker } => worker,
                _ => continue,
            };
            let Some(&place) = places.get(&owner) else {
                continue;
            };
            let status = read.get(&pid).copied().or_else(|| reader.status(pid));
            if status.is_some_and(|status| add(&mut workers[place], status, pid != owner)) {
                alive[place] |= pid == owner;
            }
        }

        let mut probed = FxHashSet::default();
        for (worker, _) in workers.iter_mut().zip(&alive).filter(|(_, alive)| **alive) {
            if probed.insert(worker.workload.clone()) {
                worker.cpu = reader.stat(worker.pid).map(|stat| stat.cpu);
            }
        }
        // A parent is credited with a child's time only once that child has ended.
        for (pid, role) in self.tree.roles() {
            if let Role::Descendant { worker } = role
                && let Some(cpu) = places.get(worker).and_then(|&at| workers[at].cpu.as_mut())
                && let Some(stat) = reader.stat(pid)
            {
                cpu.children += stat.cpu.own + stat.cpu.children;
            }
        }
        let mut alive = alive.into_iter();
        workers.retain(|_| alive.next() == Some(true));
        (!files.exhausted).then_some(workers)
    }

    /// Every worker that `/proc` lists, oldest first, without reading what it holds.
    pub fn list(&mut self, now: f64, files: &mut Files) -> Option<Vec<Worker>> {
        if self.live && has_no_child() {
            return Some(Vec::new());
        }
        let proc = files.folder(&self.proc)?;
        self.tree.update(now, &proc, files)?;
        Some(self.workers(now))
    }

    fn workers(&self, now: f64) -> Vec<Worker> {
        let empty = |(pid, role): (Pid, &Role)| match role {
            Role::Worker { workload, started } => Some(Worker {
                pid,
                workload: workload.clone(),
                age: now - started,
                resident_mb: 0.0,
                swapped_mb: 0.0,
                peak_mb: 0.0,
                descendants: 0,
                cpu: None,
            }),
            _ => None,
        };
        let mut workers: Vec<Worker> = self.tree.roles().filter_map(empty).collect();
        workers.sort_unstable_by(|a, b| b.age.total_cmp(&a.age).then(a.pid.cmp(&b.pid)));
        workers
    }
}

/// Adds one process to a worker's totals, unless it holds no memory any more.
fn add(worker: &mut Worker, status: Status, is_descendant: bool) -> bool {
    let Some(resident_mb) = status.resident_mb else {
        return false;
    };
    let swapped_mb = status.swapped_mb.unwrap_or(0.0);
    worker.resident_mb += resident_mb;
    worker.swapped_mb += swapped_mb;
    worker.peak_mb += status.peak_mb.unwrap_or(0.0).max(resident_mb + swapped_mb);
    worker.descendants += usize::from(is_descendant);
    true
}

/// NOWAIT leaves a child that has exited for PHP to collect.
fn has_no_child() -> bool {
    let peek = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    matches!(waitid(WaitId::All, peek), Err(rustix::io::Errno::CHILD))
}
