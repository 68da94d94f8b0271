//! What an operator should change, and where.

use serde::Serialize;

use crate::host::ecs;
use crate::reading::Reading;
use crate::settings::{Ignored, Limits, MEMORY_LIMIT_VARIABLE};
use crate::sizing::calculator::by_cpu;
use crate::sizing::estimate::{Figure, Origin};
use crate::sizing::scopes::{Kind, Scopes};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Finding {
    pub code: &'static str,
    pub message: String,
    /// With the code, this tells one finding from another while its figures change.
    #[serde(skip)]
    pub subject: String,
}

/// A queue or group from the config, with its `workers.min`.
#[derive(Clone, Debug)]
pub struct Minimum {
    pub name: String,
    pub workers: i64,
    pub worker_mb: f64,
}

impl Finding {
    fn new(code: &'static str, subject: &str, message: String) -> Self {
        Self {
            code,
            message,
            subject: subject.to_owned(),
        }
    }

    pub fn ignored(setting: &Ignored) -> Self {
        let Ignored {
            key,
            value,
            expected,
        } = setting;
        let key = printable(key);
        let message = format!("{key} is {value}, so it was ignored. Set it to {expected}.");
        Self::new("setting_ignored", &message.clone(), message)
    }

    pub fn memory_set_aside(workload: &str, mb: f64) -> Self {
        Self::set_aside(workload, &format!("{mb:.0} MB"), "memory_mb")
    }

    pub fn cpu_set_aside(workload: &str, cores: f64) -> Self {
        Self::set_aside(workload, &format!("{cores:.2} cores"), "cpu_cores")
    }

    fn set_aside(workload: &str, measured: &str, key: &str) -> Self {
        let message = format!(
            "The measured {measured} per worker of {} is far above what the kernel shows, \
             so it was set aside. Update cboxdk/laravel-queue-metrics, or declare the real cost \
             in the queue's resources.{key}.",
            printable(workload)
        );
        Self::new(
            "measurement_set_aside",
            &format!("{key} {workload}"),
            message,
        )
    }

    pub fn refused(reason: &str) -> Self {
        let message = format!(
            "A figure was left unread because {}. Bring it under that limit, or set \
             {MEMORY_LIMIT_VARIABLE} and each queue's resources.memory_mb.",
            printable(reason)
        );
        Self::new("past_a_limit", reason, message)
    }

    pub fn ecs_unavailable(reason: &str) -> Self {
        let message = format!(
            "The ECS task's limits could not be read from {} ({}), and will be asked for again. \
             Set {MEMORY_LIMIT_VARIABLE} to do without them.",
            ecs::VARIABLE,
            printable(reason)
        );
        Self::new("ecs_unavailable", "", message)
    }

    pub fn unreadable() -> Self {
        let message = "Neither /proc nor the cgroups could be read, so the ceiling is a fixed 5. \
                       Check queue_autoscale.root, and the limit on open files.";
        Self::new("host_unreadable", "", message.to_owned())
    }
}

pub fn of_host(reading: &Reading, limits: &Limits, minimums: &[Minimum]) -> Vec<Finding> {
    let scopes = Scopes::new(&reading.memory, limits.memory_limit_mb);
    let found = [
        sized_against_node(reading, &scopes),
        oom_group(reading),
        cpu_admits_none(reading, limits),
        minimum_too_large(&scopes, limits, minimums),
    ];
    found.into_iter().flatten().collect()
}

fn sized_against_node(reading: &Reading, scopes: &Scopes) -> Option<Finding> {
    (reading.in_container && scopes.primary.kind == Kind::Host).then(|| {
        let message = format!(
            "This container shows no memory limit, so it is sized against the node's {:.0} MB. \
             Give the container a limit, or set {MEMORY_LIMIT_VARIABLE}.",
            scopes.primary.limit_mb
        );
        Finding::new("sized_against_node", "", message)
    })
}

fn oom_group(reading: &Reading) -> Option<Finding> {
    reading.oom_group.then(|| {
        let message = "memory.oom.group is set, so one OOM kill takes the manager and every worker. \
                       Cap workers.max on queues with rare heavy jobs, or set singleProcessOOMKill \
                       on the kubelet (OOMPolicy=continue under systemd).";
        Finding::new("oom_group", "", message.to_owned())
    })
}

fn cpu_admits_none(reading: &Reading, limits: &Limits) -> Option<Finding> {
    let cores = reading.cores.count;
    let idle = by_cpu(
        0,
        Figure::new(limits.worker_cores, Origin::Default),
        cores,
        0.0,
        limits,
    );
    (idle.workers == 0).then(|| {
        let message = format!(
            "{cores} cores, less {} reserved, never leave room for a worker of {} cores, so the \
             pool will not grow past its first. Raise the CPU limit, or lower \
             limits.reserve_cpu_cores and limits.worker_cpu_core_estimate.",
            limits.reserve_cores, idle.per_worker.value
        );
        Finding::new("cpu_admits_no_worker", "", message)
    })
}

fn minimum_too_large(scopes: &Scopes, limits: &Limits, minimums: &[Minimum]) -> Option<Finding> {
    let cost = |minimum: &Minimum| minimum.workers.max(0) as f64 * minimum.worker_mb;
    let needed_mb: f64 = minimums.iter().map(cost).sum();
    let largest = minimums.iter().max_by(|a, b| cost(a).total_cmp(&cost(b)))?;
    let (limit_mb, percent) = (scopes.primary.limit_mb, limits.max_memory_percent);
    (needed_mb > limit_mb * percent as f64 / 100.0).then(|| {
        let message = format!(
            "workers.min keeps {needed_mb:.0} MB of workers running whatever the ceiling, which is \
             over {percent}% of the {limit_mb:.0} MB limit. Lower workers.min, first on {} \
             ({} of {:.0} MB), or raise the limit.",
            printable(&largest.name),
            largest.workers,
            largest.worker_mb
        );
        Finding::new("minimum_does_not_fit", "", message)
    })
}

/// A name cannot forge a log line or move a terminal's cursor.
pub fn printable(text: &str) -> String {
    let escape = |c: char| {
        if c.is_control() {
            c.escape_default().collect()
        } else {
            c.to_string()
        }
    };
    text.chars().map(escape).collect()
}
