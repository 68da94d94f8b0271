//! Takes samples of this process's workers, from the record and from `/proc`.

use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use super::sample::{Parent, Reports, Sample};
use crate::admission::seat::Key;
use crate::host::descendants::has_children;
use crate::host::files::Files;
use crate::host::process::Status;
use crate::host::workers::{Listing, Watcher};
use crate::host::{Host, keys};
use crate::reading::Pid;
use crate::record::rows::Workload;
use crate::record::{self, Access, Fault, File, Record};
use crate::report::findings::Finding;
use crate::sizing::resolver::MAX_MEASURED;

/// A status that was read this recently need not be read again.
const FRESH_SECONDS: f64 = 1.0;

/// Finding a cgroup's id takes a whole reading, and a process is seldom moved.
const CGROUP_SECONDS: f64 = 60.0;

#[derive(Clone, Debug)]
pub struct Census {
    pub root: PathBuf,
    pub record_dir: PathBuf,
    pub parent: Parent,
    /// What went wrong, until someone takes it.
    pub findings: Vec<Finding>,
    watcher: Watcher,
    cgroup_found_at: Option<f64>,
    /// The last sample found a record.
    has_record: bool,
    /// The workloads that were asked for since the last sample, and those that it looked up.
    wanted: FxHashSet<Key>,
    looked_up: FxHashSet<Key>,
    /// What the manager has read since the last sample, and when it began to.
    statuses: FxHashMap<Pid, Status>,
    statuses_at: f64,
}

impl Census {
    pub fn new(root: &Path, record_dir: PathBuf) -> Self {
        let mut files = Files::default();
        let status = files.record_at(&root.join("proc/self/status"));
        let pid = status.and_then(|status| keys::count(status, "Pid:")?.try_into().ok());
        let pid = pid.unwrap_or_else(std::process::id);
        Self {
            root: root.to_owned(),
            record_dir,
            parent: Parent {
                pid,
                ..Parent::default()
            },
            findings: Vec::new(),
            watcher: Watcher::new(root, pid),
            cgroup_found_at: None,
            has_record: false,
            wanted: FxHashSet::default(),
            looked_up: FxHashSet::default(),
            statuses: FxHashMap::default(),
            statuses_at: 0.0,
        }
    }

    /// Reads a process's status. The next sample will not read it again.
    pub fn status(&mut self, now: f64, pid: Pid) -> Status {
        self.forget_old_statuses(now);
        let status = Status::read(&self.root.join("proc"), pid);
        if status.resident_mb.is_some() {
            self.statuses.insert(pid, status);
        }
        status
    }

    /// A manager gives its `count` of workers. `None` if `/proc` could not be read.
    pub fn sample(&mut self, now: f64, count: Option<i64>) -> Option<Sample> {
        self.forget_old_statuses(now);
        let sample = match count {
            Some(count) => self.sample_reports(now, count),
            // Any other process has no business with the record, unless it has workers.
            None => match self.list(now, &FxHashSet::default())?.silent.len() {
                0 => Some(Sample::default()),
                _ => self.sample_reports(now, i64::MAX),
            },
        };
        self.statuses.clear();
        sample
    }

    /// Has the next sample read the rows of these workloads.
    pub fn want(&mut self, keys: &[Key]) {
        self.wanted.extend(keys);
    }

    /// The row of a workload that the last sample did not look up. The next one will.
    pub fn look_up(&mut self, key: Key) -> Option<Workload> {
        let is_new = self.has_record
            && self.wanted.len() < MAX_MEASURED
            && self.wanted.insert(key)
            && !self.looked_up.contains(&key);
        is_new.then(|| self.transact(Access::Existing, |file| file.get(key)))??
    }

    /// `None` where there is no record, or a faulty one.
    pub fn transact<T>(&mut self, access: Access, work: impl FnOnce(&mut File) -> T) -> Option<T> {
        let (result, fault) = match record::transact(&self.record_dir, access, work) {
            Ok((result, repaired)) => (Some(result), repaired),
            Err(fault) => (None, Some(fault)),
        };
        let is_news = |fault: &Fault| access == Access::Create || !fault.is_absent();
        (self.findings).extend(fault.filter(is_news).as_ref().map(Finding::record));
        result
    }

    pub fn cgroup(&mut self, now: f64) -> Key {
        if (self.cgroup_found_at).is_none_or(|then| now - then >= CGROUP_SECONDS) {
            let mut files = Files::default();
            let own = Host::new(&self.root, None).cgroup_ids(&mut files).own;
            if !files.exhausted {
                (self.parent.cgroup, self.cgroup_found_at) = (own, Some(now));
            }
        }
        self.parent.cgroup
    }

    fn sample_reports(&mut self, now: f64, count: i64) -> Option<Sample> {
        let wanted = std::mem::take(&mut self.wanted);
        let read = |file: &mut File| Reports::read(file, now, wanted.iter().copied());
        let reports = self.transact(Access::Existing, read);
        (self.has_record, self.looked_up) = (reports.is_some(), wanted);
        let reports = reports.unwrap_or_default();
        if !reports.seats.is_empty() {
            self.cgroup(now);
        }

        let parent = self.parent;
        let children = reports.seats.iter().filter(|seat| parent.started(seat));
        let mut listing = Listing::default();
        if count > children.count() as i64 {
            let near = reports.seats.iter().filter(|seat| parent.is_near(seat));
            listing = self.list(now, &near.map(|seat| seat.pid).collect())?;
        }
        let sample = Sample::below(parent, reports, listing);
        self.parent.app = parent.app.or(sample.app);
        Some(sample)
    }

    fn list(&mut self, now: f64, reporting: &FxHashSet<Pid>) -> Option<Listing> {
        if self.root == Path::new("/") && !has_children() {
            return Some(Listing::default());
        }
        let mut files = Files::default();
        let reports = |pid| reporting.contains(&pid);
        let listing = self.watcher.list(now, reports, &self.statuses, &mut files);
        (self.findings).extend(files.refusals.iter().map(|reason| Finding::refused(reason)));
        listing
    }

    fn forget_old_statuses(&mut self, now: f64) {
        if self.statuses.is_empty() || now - self.statuses_at > FRESH_SECONDS {
            self.statuses.clear();
            self.statuses_at = now;
        }
    }
}
