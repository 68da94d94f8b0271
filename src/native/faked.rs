//! A reading made from what an overridden cboxdk/system-metrics reported.

use capacity::reading::{BYTES_PER_MB, Cores, CpuSample, Limit, Memory, Reading, Source};
use ext_php_rs::types::ZendHashTable;

use super::values::number;

/// `None` when the limits could not be read.
pub fn reading(metrics: &ZendHashTable) -> Option<Reading> {
    let source = Source::from("cboxdk/system-metrics");
    let figure = |key| number(metrics.get(key)?).filter(|figure| figure.is_finite());
    let mb = |key| Some(figure(key)? / BYTES_PER_MB);
    let limit = |limit_mb: Option<f64>, used_mb: Option<f64>| {
        Some(Limit {
            limit_mb: limit_mb.filter(|&mb| mb > 0.0)?,
            used_mb: used_mb?.max(0.0),
            reclaimable_mb: 0.0,
            source: source.clone(),
        })
    };
    let host_used_mb = mb("host_total")
        .zip(mb("host_available"))
        .map(|(total, free)| total - free);
    Some(Reading {
        cores: Cores {
            count: figure("cores")?,
            source: source.clone(),
        },
        memory: Memory {
            host: limit(mb("host_total"), host_used_mb),
            cgroups: Vec::from_iter(limit(mb("cgroup_limit"), mb("cgroup_used"))),
            own_mb: mb("cgroup_used"),
            total_mb: mb("total"),
            ..Memory::default()
        },
        cpu: figure("cpu_percent").map(CpuSample::Percent),
        spare_tasks: None,
        oom_kills: metrics.get("oom_kills").and_then(|kills| kills.long()),
        oom_group: false,
        in_container: false,
    })
}
