//! Finds queue workers in `/proc`, and reads what those hold that do not report it themselves.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use super::descendants::{Descendants, Process};
use super::files::Files;
use super::process::{self, Reader, Status, WorkCommand};
use crate::reading::{Pid, Worker, Workload};

/// A new child shows its parent's arguments until it calls exec.
const EXEC_SECONDS: f64 = 30.0;

/// The workers below one process.
#[derive(Clone, Debug, Default)]
pub struct Listing {
    pub reporting: Vec<Pid>,
    pub silent: Vec<Worker>,
}

#[derive(Clone, Debug)]
enum Role {
    Worker { workload: Workload, started: f64 },
    Undecided { since: f64 },
    Other,
}

#[derive(Clone, Debug)]
pub struct Watcher {
    proc: PathBuf,
    descendants: Descendants,
    roles: FxHashMap<Process, Role>,
}

impl Watcher {
    pub fn new(root: &Path, parent: Pid) -> Self {
        Self {
            proc: root.join("proc"),
            descendants: Descendants::of(parent),
            roles: FxHashMap::default(),
        }
    }

    /// `None` if `/proc` could not be read in full. `statuses` holds any that were just read.
    pub fn list(
        &mut self,
        now: f64,
        reports: impl Fn(Pid) -> bool,
        statuses: &FxHashMap<Pid, Status>,
        files: &mut Files,
    ) -> Option<Listing> {
        let proc = files.folder(&self.proc)?;
        self.descendants.update(&proc, files)?;
        let mut branches: FxHashMap<Process, Vec<Process>> = FxHashMap::default();
        for (process, child) in self.descendants.iter() {
            branches.entry(child).or_default().push(process);
        }

        let mut reader = Reader::new(&proc, files);
        let (mut listing, mut roles) = (Listing::default(), FxHashMap::default());
        for (child, mut branch) in branches {
            branch.sort_unstable_by_key(|process| (*process != child, process.pid));
            if branch[0] != child {
                continue;
            }
            if let Some(process) = branch.iter().find(|process| reports(process.pid)) {
                listing.reporting.push(process.pid);
                continue;
            }
            let found = branch.iter().find_map(|&process| {
                let role = role(now, process.pid, self.roles.get(&process), &mut reader);
                roles.insert(process, role.clone());
                let Role::Worker { workload, started } = role else {
                    return None;
                };
                Some(Worker {
                    pid: process.pid,
                    workload,
                    age: now - started,
                    is_wrapped: process != child,
                    ..Worker::default()
                })
            });
            let status = |pid| statuses.get(&pid).copied().or_else(|| reader.status(pid));
            let worker = found.and_then(|worker| measured(worker, &branch, status));
            listing.silent.extend(worker);
        }
        listing.silent.sort_unstable_by_key(|worker| worker.pid);
        (!files.exhausted).then(|| {
            self.roles = roles;
            listing
        })
    }
}

/// The workers, under any parent, that do not report and whose `artisan` is in a folder of the app.
pub fn of_app(
    root: &Path,
    now: f64,
    is_app: impl Fn(&Path) -> bool,
    reports: impl Fn(Pid) -> bool,
    files: &mut Files,
) -> Option<Vec<Worker>> {
    let path = root.join("proc");
    let proc = files.folder(&path)?;
    let pids = files.numbered(&proc)?;
    let mut reader = Reader::new(&proc, files);
    let mut parent_of_worker = |pid| {
        let cmdline = reader.table(pid, "cmdline")?.to_vec();
        WorkCommand::parse(&cmdline)?;
        let artisan = process::entries(&cmdline).find(|it| it.ends_with(b"artisan"))?;
        let artisan = (reader.path(pid).join("cwd")).join(OsStr::from_bytes(artisan));
        is_app(artisan.parent()?).then_some((pid, reader.stat(pid)?.parent))
    };
    let parents: FxHashMap<Pid, Pid> = (pids.into_iter())
        .filter_map(|(pid, _)| parent_of_worker(pid))
        .collect();

    // A worker's fork has the same arguments, and is part of it.
    let supervisors: FxHashSet<Pid> = (parents.iter())
        .filter(|&(&pid, parent)| !reports(pid) && !parents.contains_key(parent))
        .map(|(_, &parent)| parent)
        .collect();
    let mut workers = Vec::new();
    for supervisor in supervisors {
        let listing =
            Watcher::new(root, supervisor).list(now, &reports, &Default::default(), files)?;
        let is_its_child = |worker: &Worker| parents.get(&worker.pid) == Some(&supervisor);
        workers.extend(listing.silent.into_iter().filter(is_its_child));
    }
    Some(workers)
}

/// A worker stays one, though it may rewrite its title.
fn role(now: f64, pid: Pid, before: Option<&Role>, reader: &mut Reader) -> Role {
    let since = match before {
        Some(&Role::Undecided { since }) => since,
        Some(decided) => return decided.clone(),
        None => now,
    };
    let cmdline = reader.table(pid, "cmdline").unwrap_or_default().to_vec();
    match WorkCommand::parse(&cmdline) {
        Some(command) => {
            let workload = command.workload(reader.table(pid, "environ").unwrap_or_default());
            let times = reader.uptime().zip(reader.stat(pid));
            let age = times.map_or(0.0, |(uptime, stat)| (uptime - stat.started).max(0.0));
            Role::Worker {
                workload: workload.into(),
                started: now - age,
            }
        }
        None if now - since > EXEC_SECONDS => Role::Other,
        None => Role::Undecided { since },
    }
}

/// `None` if the worker itself holds no memory any more.
fn measured(
    mut worker: Worker,
    branch: &[Process],
    mut status: impl FnMut(Pid) -> Option<Status>,
) -> Option<Worker> {
    for process in branch {
        let status = status(process.pid).unwrap_or_default();
        let Some(resident_mb) = status.resident_mb else {
            if process.pid == worker.pid {
                return None;
            }
            continue;
        };
        let footprint_mb = resident_mb + status.swapped_mb.unwrap_or(0.0);
        worker.resident_mb += resident_mb;
        worker.private_mb += status.anonymous_mb.unwrap_or(resident_mb);
        worker.peak_mb += status.peak_mb.unwrap_or(0.0).max(footprint_mb);
    }
    Some(worker)
}
