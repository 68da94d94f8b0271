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
    /// The workers under this limit may each have a cgroup, so `in_cgroup` is the machine's count too.
    pub counts_strangers: bool,
}

pub struct HostGauges {
    host: Host,
    files: Files,
    configured_mb: Option<f64>,
    is_in_one_cgroup: bool,
    pub task: Option<TaskLimits>,
}

impl HostGauges {
    /// With a seat that says only which process this is, and which limit it is under.
    pub fn located(root: &Path, configured_mb: Option<f64>) -> (Self, Seat) {
        let mut gauges = Self {
            host: Host::new(root, None),
            files: Files::default(),
            configured_mb,
            is_in_one_cgroup: true,
            task: None,
        };
        let seat = gauges.locate();
        (gauges, seat)
    }

    fn locate(&mut self) -> Seat {
        let ids = self.host.cgroup_ids(&mut self.files);
        self.is_in_one_cgroup = self.configured_mb.is_some() || ids.own == ids.limiting;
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
        let on_machine = self.host.machine_oom_kills(&mut self.files);
        let counts_strangers = !self.is_in_one_cgroup && on_machine.is_some();
        let in_cgroup = match counts_strangers {
            true => on_machine,
            false => self.host.oom_kills(&mut self.files),
        };
        Counters {
            in_cgroup: in_cgroup.unwrap_or(0),
            on_machine: on_machine.unwrap_or(0),
            counts_strangers,
        }
    }
}
