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
    /// The working set of this process's own cgroup.
    pub own_mb: Option<f64>,
    /// The part of the working set that is cache which the kernel could still reclaim.
    pub reclaimable_mb: f64,
    pub watermark: Option<Watermark>,
    /// A total with no usage to go with it, for the fallback scope.
    pub total_mb: Option<f64>,
}

/// A limit, with the usage that counts against it.
#[derive(Clone, Debug, PartialEq)]
pub struct Limit {
    pub limit_mb: f64,
    pub used_mb: f64,
    pub source: Source,
}

/// The most that the cgroup ever held, and what it holds now, page cache included in both.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Watermark {
    pub peak_mb: f64,
    pub current_mb: f64,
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
        throttled: f64,
        waiting: f64,
    },
    /// Already worked out by someone else.
    Percent(f64),
}

/// One live worker, with all its descendants.
#[derive(Clone, Debug, PartialEq)]
pub struct Worker {
    pub pid: Pid,
    pub workload: Workload,
    pub age: f64,
    pub resident_mb: f64,
    pub swapped_mb: f64,
    pub peak_mb: f64,
    pub descendants: usize,
    /// Read for the oldest worker of each workload only.
    pub cpu: Option<CpuTime>,
}

impl Worker {
    pub fn footprint_mb(&self) -> f64 {
        self.resident_mb + self.swapped_mb
    }
}

/// CPU seconds that a worker has used.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct CpuTime {
    pub own: f64,
    /// By its descendants, live or ended.
    pub children: f64,
}
