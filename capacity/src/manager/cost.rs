//! What one worker costs. Nothing else decides that.

use super::pool::Pool;
use super::sample::Sample;
use crate::admission::seat::Key;
use crate::admission::unseen_mb;
use crate::record::rows::Workload;
use crate::settings::{self, Config, Declared, Ignored, Limits};
use crate::sizing::estimate::{Estimate, Figure, MIN_CORES, MIN_MB, Origin, TypicalPeak};
use crate::sizing::resolver::Resolver;

pub struct Costs<'a> {
    pub config: &'a dyn Config,
    pub limits: &'a Limits,
    pub resolver: &'a Resolver,
    pub pool: &'a Pool,
    /// The host's whole memory, where a measurement above it is not to be believed.
    pub host_mb: Option<f64>,
}

#[derive(Clone, Debug)]
pub struct Cost {
    pub estimate: Estimate,
    /// What a worker needs before it takes a job.
    pub idle_mb: f64,
    /// No size is declared, no job has been reported, and no silent worker has been seen to boot.
    pub is_unseen: bool,
    pub set_aside_mb: Option<f64>,
    pub ignored: Vec<Ignored>,
}

impl Cost {
    /// What a manager outside a cluster charges under `limit_mb`.
    pub fn cautious(mut self, limit_mb: f64) -> Self {
        if self.is_unseen && self.estimate.memory.value < unseen_mb(limit_mb) {
            self.estimate.memory = Figure::new(unseen_mb(limit_mb), Origin::Default);
        }
        self
    }
}

impl Costs<'_> {
    pub fn of(&self, workload: &str) -> Cost {
        self.of_queue(workload, queue_of(workload), None)
    }

    /// Brings an estimate that was resolved earlier up to date with the pool.
    pub fn revise(&self, workload: &str, resolved: Estimate) -> Cost {
        self.of_queue(workload, queue_of(workload), Some(resolved))
    }

    /// The workers' own reports, or else: measured, declared or default, floored at the peaks.
    pub fn of_queue(&self, workload: &str, queue: &[u8], resolved: Option<Estimate>) -> Cost {
        let mut ignored = Vec::new();
        let declared = Declared::read(self.config, queue, &mut ignored);
        let declared_or = |declared: Option<f64>, other: Figure| {
            declared.map_or(other, |value| Figure::new(value, Origin::Config))
        };
        let default = self.default();
        let measured = self.resolver.measured(workload);
        let is_absurd = |it: &Figure| {
            it.origin == Origin::Measured && self.host_mb.is_some_and(|mb| it.value > mb)
        };
        let believed = |figure: Option<Figure>| figure.filter(|figure| !is_absurd(figure));
        let cpu = (resolved.map(|it| it.cpu).or(measured.cpu))
            .unwrap_or(declared_or(declared.cores, default.cpu));

        let key = self.pool.key(workload);
        let crew = self.pool.crew(key);
        let row = self.pool.row(key).filter(|_| crew.failing_to_report == 0);
        let app_idle_mb = self.pool.idle_mb.filter(|_| crew.failing_to_report == 0);
        let idle_mb = row
            .map(|row| row.idle_mb)
            .filter(|&mb| mb > 0.0)
            .or(app_idle_mb);
        let memory = match (row.filter(|row| row.is_priced()), idle_mb) {
            (Some(row), _) => Figure::measured(row.cost_mb(), row.runs as i64),
            (None, Some(idle_mb)) => declared_or(declared.mb, Figure::measured(idle_mb, 0)),
            (None, None) => believed(resolved.map(|it| it.memory))
                .unwrap_or_else(|| {
                    believed(measured.memory)
                        .unwrap_or(declared_or(declared.mb, default.memory))
                        .floored_at(self.resolver.peak(workload))
                })
                .floored_at(crew.peak),
        };
        let cores = row.and_then(|row| Some(Figure::measured(row.cores()?, row.runs as i64)));
        Cost {
            estimate: Estimate {
                cpu: cores.unwrap_or(cpu).at_least(MIN_CORES),
                memory: memory.at_least(MIN_MB),
            },
            idle_mb: (idle_mb.or(declared.mb))
                .unwrap_or(default.memory.value)
                .max(MIN_MB),
            is_unseen: !row.is_some_and(Workload::is_priced)
                && declared.mb.is_none()
                && !crew.has_booted,
            set_aside_mb: (measured
                .memory
                .filter(|it| idle_mb.is_none() && is_absurd(it)))
            .map(|it| it.value),
            ignored,
        }
    }

    /// For a worker of any workload, as a cluster's heartbeat asks.
    pub fn of_any(&self) -> Estimate {
        let mut estimate = self.default();
        estimate.memory = estimate.memory.floored_at(self.resolver.pooled_peak());
        let mut estimate = self.pool.typical.instead_of(estimate);
        estimate.memory = estimate.memory.at_least(MIN_MB);
        estimate
    }

    /// For a worker that is booting, and has not said what its workload is.
    pub fn of_newcomer(&self) -> Cost {
        Cost {
            is_unseen: self.pool.idle_mb.is_none(),
            ..self.revise_any(self.of_any())
        }
    }

    /// For an estimate that names no workload. Before 4.4 a heartbeat passes the bare default.
    pub fn revise_any(&self, mut given: Estimate) -> Cost {
        // The package reads `1Gi` as 1 MB, or not at all.
        let is_misread = |figure: Figure, key| {
            figure.origin == Origin::Default && settings::is_worded(&self.config.limit(key))
        };
        if is_misread(given.cpu, "worker_cpu_core_estimate") {
            given.cpu = self.default().cpu;
        }
        if is_misread(given.memory, "worker_memory_mb_estimate") {
            given.memory = self.default().memory;
        }
        if given.memory.origin == Origin::Default {
            given = self.pool.typical.instead_of(given);
        }
        Cost {
            estimate: given,
            idle_mb: self
                .pool
                .idle_mb
                .unwrap_or(given.memory.at_least(1.0).value),
            is_unseen: false,
            set_aside_mb: None,
            ignored: Vec::new(),
        }
    }

    fn default(&self) -> Estimate {
        Estimate {
            cpu: Figure::new(self.limits.worker_cores, Origin::Default),
            memory: Figure::new(self.limits.worker_mb, Origin::Default),
        }
    }
}

/// What the host's workers typically cost.
#[derive(Clone, Copy, Debug, Default)]
pub struct Typical {
    memory: Option<TypicalPeak>,
    cores: Option<Figure>,
    /// Most of them report, so the figure is a cost and not just a floor.
    is_reported: bool,
}

impl Typical {
    /// `served` has the workload of each worker that reports.
    pub fn of(sample: &Sample, served: &[Key]) -> Self {
        let rows = served.iter().filter_map(|key| sample.workloads.get(key));
        let rows: Vec<&Workload> = rows.filter(|row| row.is_priced()).collect();
        let peaks = sample.silent.iter().map(|worker| worker.peak_mb);
        let mut sizes: Vec<f64> = rows.iter().map(|row| row.cost_mb()).chain(peaks).collect();
        let cores: Vec<f64> = rows.iter().filter_map(|row| row.cores()).collect();
        let mean_cores = cores.iter().sum::<f64>() / cores.len() as f64;
        Self {
            memory: TypicalPeak::of(&mut sizes),
            cores: (!cores.is_empty()).then(|| Figure::measured(mean_cores, cores.len() as i64)),
            is_reported: rows.len() > sample.silent.len(),
        }
    }

    fn instead_of(self, guess: Estimate) -> Estimate {
        match self.memory {
            Some(typical) if self.is_reported => Estimate {
                cpu: self.cores.unwrap_or(guess.cpu),
                memory: Figure::measured(typical.mb, typical.workers).at_least(MIN_MB),
            },
            peak => Estimate {
                memory: guess.memory.floored_at(peak),
                ..guess
            },
        }
    }
}

fn queue_of(workload: &str) -> &[u8] {
    let (_, queue) = workload.split_once(':').unwrap_or(("", workload));
    queue.as_bytes()
}
