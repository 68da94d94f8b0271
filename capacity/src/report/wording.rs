//! The two explanations that `queue:autoscale -vv` prints.

use std::fmt::{self, Display, Formatter};

use crate::manager::cycle::Answer;
use crate::sizing::ceiling::{Bound, Ceiling, Rule};

pub const UNREADABLE: &str = "system metrics unavailable - using fallback";
pub const UNREADABLE_FACTOR: &str = "system_metrics_unavailable";

/// The explanation of whichever bound is the least.
pub fn reason(answer: &Answer) -> String {
    match answer.ceiling.bound {
        Bound::Cpu => cpu(&answer.ceiling),
        _ => memory(answer),
    }
}

pub fn cpu(ceiling: &Ceiling) -> String {
    let (max_percent, percent) = (ceiling.cpu.max_percent, ceiling.cpu.percent);
    let cores = (ceiling.cpu.cores * 1000.0).round() / 1000.0;
    let rule = if ceiling.bound == Bound::Cpu {
        rule(ceiling)
    } else {
        ""
    };
    format!("{max_percent}% of {cores} cores, current usage: {percent:.1}%{rule}")
}

pub fn memory(answer: &Answer) -> String {
    let (ceiling, memory) = (&answer.ceiling, &answer.ceiling.memory);
    let size = |mb| Size {
        mb,
        may_be_mb: answer.has_pool,
    };
    let (headroom, limit) = (size(memory.headroom_mb), size(memory.limit_mb));
    let (scope, each_mb) = (memory.scope.name(), memory.per_worker.value as i64);
    let cap = (memory.capped_by).map(|scope| format!(", capped by {} free memory", scope.name()));
    let cap = cap.unwrap_or_default();
    let mut text = format!("{headroom} available of {limit} ({scope}{cap}), {each_mb}MB/worker");
    if answer.cost.is_unseen {
        text += " until one has been measured";
    }

    let settling_mb = if answer.has_pool {
        memory.charges.settling_mb
    } else {
        0.0
    };
    let amounts = [
        (memory.reclaimable_mb, "of used memory can be reclaimed"),
        (-memory.reclaimable_mb, "of cache cannot be reclaimed"),
        (settling_mb, "held for settling workers"),
        (memory.reserve_mb, "reserved for peaks"),
    ];
    for (mb, clause) in amounts.into_iter().filter(|&(mb, _)| mb >= 1.0) {
        text += &format!("; {}MB {clause}", mb as i64);
    }
    match (ceiling.bound, ceiling.waiting) {
        (Bound::Cpu, _) => return text,
        (Bound::Memory, _) => {}
        (Bound::Waiting, 1) => text += "; 1 worker waits for memory",
        (Bound::Waiting, count) => text += &format!("; {count} workers wait for memory"),
        (Bound::Spare, _) => text += "; more workers would only wait for memory",
        (Bound::Tasks, _) => text += "; pids.max allows no more",
        (Bound::OomHold, _) => text += "; held at this count after an OOM kill",
    }
    text + rule(ceiling)
}

fn rule(ceiling: &Ceiling) -> &'static str {
    match ceiling.rule {
        Some(Rule::EmptyQueue) => "; a queue with no worker admits one",
        Some(Rule::EmptyPool) => "; an empty pool admits one worker",
        None => "",
    }
}

/// The package always prints GB, which says little under one.
struct Size {
    mb: f64,
    may_be_mb: bool,
}

impl Display for Size {
    fn fmt(&self, formatter: &mut Formatter) -> fmt::Result {
        if self.may_be_mb && self.mb < 1024.0 {
            write!(formatter, "{}MB", self.mb as i64)
        } else {
            write!(formatter, "{:.1}GB", self.mb / 1024.0)
        }
    }
}
