//! What an app's own sources for cboxdk/system-metrics reported, from `OverriddenMetrics::read()`.

use capacity::manager::overrides::{Container, Overrides, Totals};
use capacity::reading::{BYTES_PER_MB, Cores, Limit};
use ext_php_rs::types::ZendHashTable;

use super::values::number;

const SOURCE: &str = "cboxdk/system-metrics";

pub fn read(metrics: &ZendHashTable) -> Overrides {
    let source = |name| metrics.get(name)?.array();
    Overrides {
        limits: source("limits").map(|limits| {
            Some(Totals {
                cores: Cores {
                    count: figure(limits, "cores")?,
                    source: SOURCE.into(),
                },
                memory_mb: mb(limits, "total"),
            })
        }),
        cpu_percent: source("cpu").map(|cpu| figure(cpu, "percent")),
        host: source("memory").map(|memory| {
            let total_mb = mb(memory, "total")?;
            limit(total_mb, total_mb - mb(memory, "available")?)
        }),
        container: source("container").map(|container| {
            let used_mb = mb(container, "used");
            Container {
                limit: (mb(container, "limit").zip(used_mb)).and_then(|(mb, used)| limit(mb, used)),
                used_mb,
                oom_kills: container.get("oom_kills").and_then(|kills| kills.long()),
            }
        }),
    }
}

fn limit(limit_mb: f64, used_mb: f64) -> Option<Limit> {
    (limit_mb > 0.0).then(|| Limit {
        limit_mb,
        used_mb: used_mb.max(0.0),
        reclaimable_mb: 0.0,
        source: SOURCE.into(),
    })
}

fn figure(source: &ZendHashTable, key: &str) -> Option<f64> {
    number(source.get(key)?).filter(|figure| figure.is_finite())
}

fn mb(source: &ZendHashTable, key: &str) -> Option<f64> {
    Some(figure(source, key)? / BYTES_PER_MB)
}
