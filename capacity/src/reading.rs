//! What was seen on the host, as plain data. A figure that could not be read is `None`.
//!
//! Memory is in MB of 1,048,576 bytes, and time in seconds on a monotonic clock.

use std::sync::Arc;

pub const BYTES_PER_MB: f64 = 1_048_576.0;

pub type Pid = u32;

/// The file or setting that a figure came from.
pub type Source = Arc<str>;

/// `connection:queue`, or `connection:group` for a group's workers.
pub type Workload = Arc<str>;

#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    pub memory: Memory,
    pub cores: Cores,
    pub cpu: Option<CpuSample>,
    /// Under the tightest `pids.max`.
    pub spare_tasks: Option<Tasks>,
    pub oom_kills: Option<i64>,
    /// One OOM kill takes every process of the cgroup, the manager included.
    pub oom_group: bool,
    pub in_container: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Memory {
    pub host: Option<Limit>,
    /// Every cgroup limit above this process.
    pub cgroups: Vec<Limit>,
    /// `CommitLimit` and `Committed_AS`, under strict overcommit only.
    pub commit: Option<Limit>,
    /// The working set of this process's own cgroup.
    pub own_mb: Option<f64>,
    /// The correction that goes with `own_mb`. See [`Limit::reclaimable_mb`].
    pub own_reclaimable_mb: f64,
    /// A total with no usage to go with it, for the fallback scope.
    pub total_mb: Option<f64>,
}

impl Memory {
    pub fn is_unknown(&self) -> bool {
        self.total_mb.is_none() && self.cgroups.is_empty()
    }
}

/// A limit, with the usage that counts against it.
#[derive(Clone, Debug, PartialEq)]
pub struct Limit {
    pub limit_mb: f64,
    /// The working set.
    pub used_mb: f64,
    /// What the working set holds that can be had: clean active cache, reclaimable slab, ZFS's ARC.
    /// Less what it leaves out that cannot: dirty and mapped pages. So it may be negative.
    pub reclaimable_mb: f64,
    pub source: Source,
}

/// How many more processes and threads can be started.
#[derive(Clone, Debug, PartialEq)]
pub struct Tasks {
    pub count: i64,
    pub source: Source,
}

/// Numbers that name a cgroup in every namespace, for as long as it lives. 0 where there is none.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct CgroupIds {
    /// This process's memory cgroup.
    pub own: u64,
    /// The one with the tightest memory limit. For a hidden limit, the highest seen under it.
    pub limiting: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Cores {
    pub count: f64,
    pub source: Source,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CpuSample {
    /// Clock ticks since boot, over the CPUs that this process may use.
    Ticks { busy: u64, total: u64 },
    /// Seconds since the cgroup was made, to set against its quota.
    Quota {
        used: f64,
        /// Summed over the `cpus` that the cgroup can run on.
        throttled: f64,
        waiting: f64,
        cpus: f64,
    },
    /// Already worked out by someone else.
    Percent(f64),
}

/// One live worker as `/proc` shows it, with all its descendants.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Worker {
    pub pid: Pid,
    pub workload: Workload,
    pub age: f64,
    pub resident_mb: f64,
    /// Without the pages that it shares with other workers.
    pub private_mb: f64,
    /// With what is swapped out.
    pub peak_mb: f64,
    /// A shell or another program stands between it and its manager.
    pub is_wrapped: bool,
}
