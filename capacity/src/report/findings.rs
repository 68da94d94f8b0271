//! What an operator should change, and where.

use serde::Serialize;

use super::explain::Workers;
use crate::admission::margin_mb;
use crate::host::ecs::{self, Overlap};
use crate::reading::Reading;
use crate::record::Fault;
use crate::record::rows::Class;
use crate::settings::{Ignored, Limits, MEMORY_LIMIT_VARIABLE};
use crate::sizing::estimate::{Figure, Origin};
use crate::sizing::formulas::ByCpu;
use crate::sizing::scopes::{Kind, Scopes};

const LONG_WAIT_SECONDS: f64 = 60.0;

/// A class leaks if its runs leave this much behind on average, and enough of them have shown it.
const LEAK_MB: f64 = 1.0;
const LEAK_RUNS: u64 = 8;

/// Findings of one kind name this many classes or queues at most.
const MAX_OF_A_KIND: usize = 10;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Finding {
    pub code: &'static str,
    pub message: String,
    /// It needs action now, and so fails `queue:capacity --check`.
    pub urgent: bool,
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
            urgent: false,
            subject: subject.to_owned(),
        }
    }

    fn urgent(self) -> Self {
        Self {
            urgent: true,
            ..self
        }
    }

    pub fn jobs_capped(jobs: usize) -> Self {
        let message = format!(
            "The most jobs that run at once is {jobs}, after OOM kills that no job's size explains. \
             Look for files in tmpfs, and for other processes under this limit. The cap ends two \
             hours after the last kill."
        );
        Self::new("jobs_capped", "", message)
    }

    pub fn miscased((typed, key): &(String, &str)) -> Self {
        let typed = printable(typed);
        let message = format!("{typed} is in the wrong case, so it was ignored. Name it {key}.");
        Self::new("setting_ignored", &typed, message)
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

    pub fn set_aside(workload: &str, mb: f64) -> Self {
        let measured = if mb < 1e7 {
            format!("{mb:.0}")
        } else {
            format!("{mb:.1e}")
        };
        let message = format!(
            "The measured {measured} MB per worker of {} is more than this host has, so it was set \
             aside. Load the extension in the workers, or update cboxdk/laravel-queue-metrics.",
            printable(workload)
        );
        Self::new("measurement_set_aside", workload, message)
    }

    pub fn record(fault: &Fault) -> Self {
        let message = format!(
            "Workers' reports could not be read: {}. If this lasts, set queue_autoscale.record_dir \
             to a folder with free space that this user can write to.",
            printable(&fault.to_string())
        );
        let finding = Self::new("record_unusable", "", message);
        match fault {
            Fault::Damaged(_) | Fault::Deleted(_) => finding,
            _ => finding.urgent(),
        }
    }

    pub fn other_users(uids: &[u32]) -> Option<Self> {
        let uid = uids.iter().min()?;
        let message = format!(
            "This user has no worker of this app, and a record of workers belongs to user {uid}. \
             Run this as the workers' user: sudo -u '#{uid}' php artisan queue:capacity."
        );
        Some(Self::new("record_of_another_user", "", message))
    }

    pub fn elsewhere() -> Self {
        let message = "The workers are in a container that cannot be seen from here, so the limit \
                       and the usage shown are not theirs. Run this in their container.";
        Self::new("workers_elsewhere", "", message.to_owned())
    }

    pub fn silent_workers(count: usize) -> Option<Self> {
        (count > 0).then(|| {
            let message = format!(
                "{} not report, and so may start a job that does not fit. Load the extension in \
                 the workers' php.ini too, with queue_autoscale.admission on.",
                workers(count, "does", "do")
            );
            Self::new("workers_without_extension", "", message)
        })
    }

    pub fn wrapped_workers(count: usize) -> Option<Self> {
        (count > 0).then(|| {
            let message = format!(
                "{} hidden behind a shell, which gets the manager's signals in their place. Start \
                 workers with no shell, or put exec before the command.",
                workers(count, "is", "are")
            );
            Self::new("workers_behind_a_shell", "", message)
        })
    }

    pub fn ecs_overlap(Overlap { task_mb, others_mb }: Overlap) -> Self {
        let message = format!(
            "The other containers of this ECS task may take {others_mb:.0} of its {task_mb:.0} MB, \
             and their use is not counted. Lower their memory limits, or set {MEMORY_LIMIT_VARIABLE} \
             to this container's share."
        );
        Self::new("ecs_limits_overlap", "", message)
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
        let message = "Neither /proc nor the cgroups could be read, so the pool cannot grow past \
                       5. Check queue_autoscale.root, and the limit on open files.";
        Self::new("host_unreadable", "", message.to_owned()).urgent()
    }
}

pub fn of_host(reading: &Reading, limits: &Limits, minimums: &[Minimum]) -> Vec<Finding> {
    let scopes = Scopes::new(&reading.memory, limits.memory_limit_mb);
    let found = [
        over_the_limit(&scopes),
        sized_against_node(reading, &scopes),
        oom_group(reading),
        cpu_admits_none(reading, limits),
        minimum_too_large(&scopes, limits, minimums),
    ];
    found.into_iter().flatten().collect()
}

pub fn of_waits(workers: &[Workers]) -> Vec<Finding> {
    let finding = |it: &Workers| {
        let message = format!(
            "{} has waited {:.0} s for memory. Raise the limit, run fewer workers beside it, or make \
             the heaviest jobs smaller.",
            printable(&it.workload),
            it.longest_wait_seconds
        );
        Finding::new("queue_waits_for_memory", &it.workload, message).urgent()
    };
    let long = workers
        .iter()
        .filter(|it| it.longest_wait_seconds >= LONG_WAIT_SECONDS);
    long.take(MAX_OF_A_KIND).map(finding).collect()
}

/// `idle_mb` is a worker's size before it takes a job.
pub fn of_classes(classes: &[Class], limit_mb: f64, idle_mb: f64) -> Vec<Finding> {
    let room_mb = (limit_mb - margin_mb(limit_mb) - idle_mb).max(0.0);
    let too_large = |class: &Class| {
        let (name, peak_mb) = (printable(class.name.text()), class.sizes.peak_mb());
        (peak_mb > room_mb).then(|| {
            let message = format!(
                "{name} takes up to {peak_mb:.0} MB, and the {limit_mb:.0} MB limit leaves one job \
                 {room_mb:.0} MB. Raise the limit, or make the job smaller and then run \
                 queue:capacity --forget with its class."
            );
            Finding::new("class_does_not_fit", &name, message).urgent()
        })
    };
    let leaks = |class: &Class| {
        (class.kept_mb >= LEAK_MB && class.kept_runs >= LEAK_RUNS).then(|| {
            let name = printable(class.name.text());
            let message = format!(
                "{name} leaves {:.1} MB in its worker after each run. Look for a static, a cache \
                 or a listener that it adds to, or give its workers --max-jobs.",
                class.kept_mb
            );
            Finding::new("class_leaks", &name, message)
        })
    };
    let too_large = classes.iter().filter_map(too_large).take(MAX_OF_A_KIND);
    (too_large.chain(classes.iter().filter_map(leaks).take(MAX_OF_A_KIND))).collect()
}

fn workers(count: usize, one: &str, several: &str) -> String {
    match count {
        1 => format!("1 worker {one}"),
        _ => format!("{count} workers {several}"),
    }
}

fn over_the_limit(scopes: &Scopes) -> Option<Finding> {
    let scope = scopes.primary;
    (scope.free_mb() < 0.0).then(|| {
        let message = format!(
            "{:.0} MB are in use, which is over the {:.0} MB limit ({}). Raise the limit, or lower \
             workers.min and whatever else runs under it.",
            scope.taken_mb(),
            scope.limit_mb,
            printable(scope.source)
        );
        Finding::new("over_the_limit", "", message).urgent()
    })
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
    let idle = ByCpu::new(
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
        Finding::new("minimum_does_not_fit", "", message).urgent()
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
