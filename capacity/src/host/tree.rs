//! Tells queue workers and their descendants from the other processes in `/proc`.
//!
//! One listing of `/proc` costs less than a `children` file for each worker, and every kernel has
//! it. A process is asked for its parent once; after that only our own are read.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use super::files::{Files, Folder};
use super::process::{self, Reader, Stat, WorkCommand};
use crate::reading::{Pid, Workload};

/// Workers and descendants together.
pub const MAX_TREE: usize = 32_768;

/// A new child shows its parent's arguments until it calls exec.
const EXEC_SECONDS: f64 = 30.0;

/// Whose workers to look for.
#[derive(Clone, Debug, PartialEq)]
pub enum Owner {
    /// The direct children of this process.
    Parent(Pid),
    /// Whatever runs this `artisan` file.
    App(PathBuf),
}

#[derive(Clone, Debug)]
pub enum Role {
    Worker { workload: Workload, started: f64 },
    Descendant { worker: Pid },
    Undecided { since: f64 },
    Stranger,
}

#[derive(Clone, Debug)]
struct Process {
    /// A new process that reuses a pid gets a new inode.
    inode: u64,
    role: Role,
}

#[derive(Clone, Debug)]
pub struct Tree {
    owner: Owner,
    known: FxHashMap<Pid, Process>,
    manager: Option<Pid>,
}

impl Tree {
    pub fn new(owner: Owner) -> Self {
        Self {
            owner,
            known: FxHashMap::default(),
            manager: None,
        }
    }

    /// A running `queue:autoscale` of the app, for [`Owner::App`].
    pub fn manager(&self) -> Option<Pid> {
        self.manager
    }

    pub fn roles(&self) -> impl Iterator<Item = (Pid, &Role)> {
        self.known
            .iter()
            .map(|(&pid, process)| (pid, &process.role))
    }

    /// Gives each listed process a role, and forgets those that have gone.
    pub fn update(&mut self, now: f64, proc: &Folder, files: &mut Files) -> Option<()> {
        let listing = files.numbered(proc)?;
        let mut known = FxHashMap::with_capacity_and_hasher(listing.len(), Default::default());
        let mut reader = Reader::new(proc, files);
        let mut newcomers: FxHashMap<Pid, Vec<Pid>> = FxHashMap::default();

        for (pid, inode) in listing {
            let before = self.known.remove(&pid).filter(|known| known.inode == inode);
            let role = match before.map(|known| known.role) {
                Some(Role::Undecided { since }) => {
                    let stat = reader.stat(pid);
                    stat.map_or(Role::Stranger, |stat| {
                        self.judge(pid, stat, since, now, &mut reader)
                    })
                }
                Some(role) => role,
                None => reader.stat(pid).map_or(Role::Stranger, |stat| {
                    newcomers.entry(stat.parent).or_default().push(pid);
                    self.judge(pid, stat, now, now, &mut reader)
                }),
            };
            known.insert(pid, Process { inode, role });
        }
        release_orphans(&mut known, &self.known);
        adopt(&mut known, &newcomers);

        let in_tree =
            |p: &&Process| matches!(p.role, Role::Worker { .. } | Role::Descendant { .. });
        let too_many = known.len() > MAX_TREE && known.values().filter(in_tree).count() > MAX_TREE;
        // A process that could not be read for want of descriptors must be asked again.
        self.known = if files.exhausted {
            FxHashMap::default()
        } else {
            known
        };
        if too_many {
            files.refuse(format!("the pool has over {MAX_TREE} processes"));
        }
        (!too_many && !files.exhausted).then_some(())
    }

    fn judge(&mut self, pid: Pid, stat: Stat, since: f64, now: f64, reader: &mut Reader) -> Role {
        if matches!(self.owner, Owner::Parent(parent) if parent != stat.parent) {
            return Role::Stranger;
        }
        if stat.is_zombie {
            return Role::Stranger;
        }
        let cmdline = reader.table(pid, "cmdline").unwrap_or_default().to_vec();
        if let Owner::App(artisan) = &self.owner {
            if !runs(artisan, &cmdline, &reader.path(pid)) {
                return Role::Stranger;
            }
            if process::entries(&cmdline).any(|argument| argument == b"queue:autoscale") {
                self.manager = Some(pid);
            }
        }
        let Some(command) = WorkCommand::parse(&cmdline) else {
            if now - since > EXEC_SECONDS {
                return Role::Stranger;
            }
            return Role::Undecided { since };
        };
        let workload = command.workload(reader.table(pid, "environ").unwrap_or_default());
        let age = reader
            .uptime()
            .map_or(0.0, |uptime| (uptime - stat.started).max(0.0));
        Role::Worker {
            workload: workload.into(),
            started: now - age,
        }
    }
}

/// What outlives its worker must not be charged to the next worker that gets the same pid.
fn release_orphans(known: &mut FxHashMap<Pid, Process>, gone: &FxHashMap<Pid, Process>) {
    if gone.is_empty() {
        return;
    }
    for process in known.values_mut() {
        if matches!(process.role, Role::Descendant { worker } if gone.contains_key(&worker)) {
            process.role = Role::Stranger;
        }
    }
}

/// Marks each new process that is below a worker. It stays so if its parent exits.
fn adopt(known: &mut FxHashMap<Pid, Process>, newcomers: &FxHashMap<Pid, Vec<Pid>>) {
    let mut parents: Vec<Pid> = newcomers.keys().copied().collect();
    while let Some(parent) = parents.pop() {
        let worker = match known.get(&parent).map(|parent| &parent.role) {
            Some(Role::Worker { .. }) => parent,
            Some(&Role::Descendant { worker }) => worker,
            _ => continue,
        };
        // A worker's fork looks like a worker, and may have adopted before it is adopted itself.
        for &pid in newcomers.get(&parent).into_iter().flatten() {
            if let Some(child) = known.get_mut(&pid)
                && !matches!(child.role, Role::Descendant { worker: before } if before == worker)
            {
                child.role = Role::Descendant { worker };
                parents.push(pid);
            }
        }
    }
}

/// Whether one of the arguments is this `artisan` file, by any path.
fn runs(artisan: &Path, cmdline: &[u8], process: &Path) -> bool {
    let is_it = |argument: &str| {
        let path = process.join("cwd").join(argument);
        path == artisan || path.canonicalize().is_ok_and(|path| path == artisan)
    };
    process::entries(cmdline)
        .filter_map(|argument| str::from_utf8(argument).ok())
        .any(|argument| argument.ends_with("artisan") && is_it(argument))
}
