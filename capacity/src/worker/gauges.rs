//! What a worker reads of its host. It is the manager's reading, without the CPU.

use std::path::Path;

use crate::admission::margin_mb;
use crate::admission::seat::Seat;
use crate::host::Host;
use crate::host::ecs::TaskLimits;
use crate::host::files::Files;
use crate::record;
use crate::sizing::scopes::Scopes;

pub trait Gauges {
    fn room(&mut self) -> Option<Room>;
    fn kills(&mut self) -> Counters;
}

#[derive(Clone, Copy, Debug)]
pub struct Room {
    pub limit_mb: f64,
    pub configured_mb: Option<f64>,
    /// Before some limit is within its margin.
    pub free_mb: f64,
}

/// The kernel's counts of OOM kills, or 0 where it keeps none.
#[derive(Clone, Copy, Debug, Default)]
pub struct Counters {
    pub in_cgroup: i64,
    pub on_machine: i64,
}

pub struct HostGauges {
    host: Host,
    files: Files,
    configured_mb: Option<f64>,
    pub task: Option<TaskLimits>,
}

impl HostGauges {
    pub fn new(root: &Path, configured_mb: Option<f64>) -> Self {
        Self {
            host: Host::new(root, None),
            files: Files::default(),
            configured_mb,
            task: None,
        }
    }

    /// A seat that says only which process this is, and which limit it is under.
    pub fn locate(&mut self) -> Seat {
        let ids = self.host.cgroup_ids(&mut self.files);
        Seat {
            cgroup: ids.own,
            pool: match self.configured_mb {
                Some(mb) => record::key(ids.own, &mb.to_le_bytes()),
                None => record::key(ids.limiting, b""),
            },
            pid: std::process::id(),
            parent: std::os::unix::process::parent_id(),
            ..Seat::default()
        }
    }
}

impl Gauges for HostGauges {
    fn room(&mut self) -> Option<Room> {
        self.files.exhausted = false;
        let memory = self.host.read_memory(self.task.as_ref(), &mut self.files)?;
        let scopes = Scopes::new(&memory, self.configured_mb);
        Some(Room {
            limit_mb: scopes.primary.limit_mb,
            configured_mb: self.configured_mb,
            free_mb: scopes.free_mb(margin_mb),
        })
    }

    fn kills(&mut self) -> Counters {
        self.files.exhausted = false;
        Counters {
            in_cgroup: self.host.oom_kills(&mut self.files).unwrap_or(0),
            on_machine: self.host.machine_oom_kills(&mut self.files).unwrap_or(0),
        }
    }
}
