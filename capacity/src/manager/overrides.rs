//! The parts of a reading that an app takes from its own cboxdk/system-metrics sources.

use crate::reading::{Cores, CpuSample, Limit, Memory, Reading};

/// One field for each source, which is `None` unless it is overridden. One that failed holds `None`.
#[derive(Clone, Debug, Default)]
pub struct Overrides {
    pub limits: Option<Option<Totals>>,
    pub cpu_percent: Option<Option<f64>>,
    pub host: Option<Option<Limit>>,
    pub container: Option<Container>,
}

#[derive(Clone, Debug)]
pub struct Totals {
    pub cores: Cores,
    pub memory_mb: Option<f64>,
}

#[derive(Clone, Debug)]
pub struct Container {
    pub limit: Option<Limit>,
    pub used_mb: Option<f64>,
    pub oom_kills: Option<i64>,
}

impl Overrides {
    /// A test has made up the whole host.
    pub fn are_complete(&self) -> bool {
        self.limits.is_some()
            && self.cpu_percent.is_some()
            && self.host.is_some()
            && self.container.is_some()
    }

    pub fn apply(self, own: Option<Reading>) -> Option<Reading> {
        let mut reading = match self.limits {
            None => own?,
            Some(totals) => {
                let Totals { cores, memory_mb } = totals?;
                let mut reading = own.unwrap_or_else(|| blank(cores.clone()));
                (reading.cores, reading.memory.total_mb) = (cores, memory_mb);
                reading
            }
        };
        if let Some(percent) = self.cpu_percent {
            reading.cpu = percent.map(CpuSample::Percent);
        }
        if let Some(host) = self.host {
            (reading.memory.host, reading.memory.commit) = (host, None);
        }
        if let Some(container) = self.container {
            reading.memory.cgroups = Vec::from_iter(container.limit);
            reading.memory.own_mb = container.used_mb;
            reading.memory.own_reclaimable_mb = 0.0;
            reading.oom_kills = container.oom_kills;
        }
        Some(reading)
    }
}

fn blank(cores: Cores) -> Reading {
    Reading {
        memory: Memory::default(),
        cores,
        cpu: None,
        spare_tasks: None,
        oom_kills: None,
        oom_group: false,
        in_container: false,
    }
}
