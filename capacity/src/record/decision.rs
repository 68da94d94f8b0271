//! What a manager last decided, for the commands that other processes run.

use bytemuck::{CheckedBitPattern, NoUninit, Pod, Zeroable};

use super::{Entry, Name, Row, Table};
use crate::admission::seat::Key;
use crate::reading::Pid;
use crate::sizing::ceiling::Bound;
use crate::sizing::estimate::{Estimate, Figure, Origin};

/// Keyed by its cgroup, within its app. `entry.used_at` is when it was made.
#[derive(Clone, Copy, Debug, CheckedBitPattern, NoUninit)]
#[repr(C)]
pub struct Decision {
    pub entry: Entry,
    pub app: Key,
    pub cgroup: Key,
    /// `limits.memory_limit_mb`, or 0.
    pub configured_mb: f64,
    pub cpu_percent: f64,
    pub ceiling: i64,
    pub hold: i64,
    /// Empty for the host as a whole.
    pub workload: Name<128>,
    pub reason: Name<320>,
    pub prices: [Price; 32],
    pub pid: Pid,
    pub silent_workers: u32,
    pub wrapped_workers: u32,
    pub bound: Bound,
    pub knows_cpu: bool,
    pub is_on_hold: bool,
    pub padding: u8,
}

impl Decision {
    pub fn key(app: Key, cgroup: Key) -> Key {
        super::key(app, &cgroup.to_le_bytes())
    }
}

impl Row for Decision {
    const TABLE: Table = Table::Managers;

    fn entry(&self) -> Entry {
        self.entry
    }
}

/// What the manager last charged for a worker of one workload.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Price {
    pub workload: Key,
    mb: f64,
    cores: f64,
    set_aside_mb: f64,
    memory_origin: Name<8>,
    cpu_origin: Name<8>,
}

impl Price {
    pub fn new(workload: Key, estimate: Estimate, set_aside_mb: Option<f64>) -> Self {
        Self {
            workload,
            mb: estimate.memory.value,
            cores: estimate.cpu.value,
            set_aside_mb: set_aside_mb.unwrap_or(0.0),
            memory_origin: Name::new(estimate.memory.origin.name()),
            cpu_origin: Name::new(estimate.cpu.origin.name()),
        }
    }

    pub fn estimate(&self) -> Estimate {
        let origin = |name: Name<8>| Origin::named(name.text()).unwrap_or(Origin::Default);
        Estimate {
            memory: Figure::new(self.mb, origin(self.memory_origin)),
            cpu: Figure::new(self.cores, origin(self.cpu_origin)),
        }
    }

    pub fn set_aside_mb(&self) -> Option<f64> {
        (self.set_aside_mb > 0.0).then_some(self.set_aside_mb)
    }
}
