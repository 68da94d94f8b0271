//! One process's view of its host and its workers: reads when it is time to, and hands the
//! readings to sizing. All the calculators and resolvers of a process share one.

mod costs;
mod explain;
mod warnings;

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

pub use explain::{Question, QueueMinimum};

use crate::host::ecs::{self, Endpoint};
use crate::host::files::Files;
use crate::host::process::{self, Status};
use crate::host::workers::Watcher;
use crate::host::{Extras, Host};
use crate::reading::{Pid, Reading, Worker};
use crate::report::findings::Finding;
use crate::settings::{Config, Ignored, Limits};
use crate::sizing::calculator::{CACHE_SECONDS, Calculator, Capacity, Request};
use crate::sizing::estimate::Estimate;
use crate::sizing::pool::Pool;
use crate::sizing::resolver::Resolver;
use crate::sizing::scopes::Scopes;
use costs::{estimate, reread_defaults, resolve};
use warnings::Warnings;

/// Workers that were read this recently need not be read again to go with a reading of usage.
const FRESH_SECONDS: f64 = 1.0;

/// What every call has to hand.
pub struct Context<'a, C> {
    pub now: f64,
    pub config: &'a C,
    pub resolver: &'a Resolver,
    pub manager: bool,
}

#[derive(Clone, Debug)]
pub struct Monitor {
    root: PathBuf,
    proc: PathBuf,
    watcher: Watcher,
    ecs: Option<Endpoint>,
    pool: Pool,
    scanned_at: Option<f64>,
    /// No reading of usage has gone with the last scan yet.
    unpaired: bool,
    /// The statuses that the manager read since the last scan, and when it began to.
    statuses: FxHashMap<Pid, Status>,
    statuses_at: f64,
    /// The host's worker count at the last calculation.
    last_count: i64,
    reviewed_at: Option<f64>,
    refusals: Vec<String>,
    warnings: Warnings,
}

impl Monitor {
    pub fn new(root: &Path, ecs_uri: Option<&str>) -> Self {
        Self {
            root: root.to_owned(),
            proc: root.join("proc"),
            watcher: Watcher::of_children(root),
            ecs: ecs_uri.and_then(Endpoint::new),
            pool: Pool::default(),
            scanned_at: None,
            unpaired: false,
            statuses: FxHashMap::default(),
            statuses_at: 0.0,
            last_count: 0,
            reviewed_at: None,
            refusals: Vec::new(),
            warnings: Warnings::default(),
        }
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn pool(&self) -> &Pool {
        &self.pool
    }

    /// Says whether the package's own manager is running, with laravel-queue-metrics behind it.
    pub fn set_metered(&mut self, metered: bool) {
        self.pool.metered = metered;
    }

    /// What has not been logged yet.
    pub fn take_warnings(&mut self) -> Vec<String> {
        self.warnings.take()
    }

    pub fn begin_cycle(&mut self) {
        self.scanned_at = None;
        self.statuses.clear();
    }

    pub fn limits(&mut self, config: &impl Config) -> Limits {
        self.read_settings(config, Limits::read)
    }

    /// Reads a process's status, under `proc` if given. The next scan will not read it again.
    pub fn status(&mut self, now: f64, proc: Option<&Path>, pid: Pid) -> Status {
        let file = proc.unwrap_or(&self.proc).join(format!("{pid}/status"));
        let status = Files::default()
            .record_at(&file)
            .map(Status::parse)
            .unwrap_or_default();
        if proc.is_none() && status.resident_mb.is_some() {
            if self.statuses.is_empty() || now - self.statuses_at > FRESH_SECONDS {
                self.statuses.clear();
                self.statuses_at = now;
            }
            self.statuses.insert(pid, status);
        }
        status
    }

    pub fn resolve(
        &mut self,
        context: &Context<impl Config>,
        connection: &[u8],
        queue: &[u8],
    ) -> Estimate {
        self.watch(context.now, CACHE_SECONDS);
        let limits = self.read_settings(context.config, Limits::read_worker_cost);
        let workload = process::workload(connection, queue);
        resolve(
            context,
            &workload,
            queue,
            &limits,
            &self.pool,
            &mut self.warnings,
        )
    }

    pub fn host_estimate(&mut self, context: &Context<impl Config>) -> Estimate {
        self.watch(context.now, CACHE_SECONDS);
        let limits = self.read_settings(context.config, Limits::read_worker_cost);
        context.resolver.for_host(&limits, &self.pool)
    }

    /// Reads the workers and then the host, so that a kill is counted by the time it is noticed.
    pub fn read(&mut self, now: f64, host: &mut Host, manager: bool) -> Option<Reading> {
        let task = self.ecs.as_mut().and_then(|endpoint| endpoint.limits(now));
        let failure = self.ecs.as_ref().and_then(Endpoint::failure);
        self.warnings.extend(failure.map(Finding::ecs_unavailable));
        self.watch_afresh(now);

        let watermark = manager || self.pool.workers().len() > 0;
        let mut files = Files::default();
        let mut reading = host.read(
            Extras {
                watermark,
                task: task.as_ref(),
            },
            &mut files,
        );
        self.note_refusals(files);
        if let Some(reading) = &mut reading {
            reading.in_container |= self.ecs.is_some();
        }
        reading
    }

    /// Makes `reading` the calculator's, whether it is from [`Self::read`] or from elsewhere.
    pub fn refresh(
        &mut self,
        context: &Context<impl Config>,
        calculator: &mut Calculator,
        reading: Option<Reading>,
    ) {
        self.watch_afresh(context.now);
        self.unpaired = false;
        self.last_count = i64::MAX;
        let limits = self.limits(context.config);
        if let Some(reading) = &reading {
            let scope = Scopes::new(&reading.memory, limits.memory_limit_mb).primary;
            self.pool.observe_host(context.now, reading);
            self.pool.note_usage(scope.used_mb);
            // In a cluster, jobs are measured on other hosts too.
            self.pool.limit_mb = (context.manager && !limits.clustered).then_some(scope.limit_mb);
        }
        self.price(context, &limits);
        calculator.begin_refresh(context.now, reading);
    }

    pub fn calculate(
        &mut self,
        context: &Context<impl Config>,
        calculator: &Calculator,
        mut request: Request,
    ) -> Option<Capacity> {
        let limits = self.limits(context.config);
        // A higher count than last time means that an earlier queue of this cycle has spawned.
        if std::mem::replace(&mut self.last_count, request.host_workers) < request.host_workers
            && let Some(listed) = self.watcher.list(context.now, &mut Files::default())
        {
            self.admit(context, listed);
        }
        match request.workload {
            Some(workload) => {
                request.set_aside_mb = context.resolver.set_aside_mb(workload, &self.pool)
            }
            None => reread_defaults(&mut request.estimate, context.config, &limits),
        }
        calculator.calculate(&request, &limits, &self.pool)
    }

    /// Takes in a reading of every live worker, oldest first.
    pub fn observe(&mut self, now: f64, workers: Vec<Worker>) {
        self.pool.observe(now, workers);
        (self.scanned_at, self.unpaired) = (Some(now), true);
    }

    /// Charges for those of the listed workers that started after usage was read.
    pub fn admit(&mut self, context: &Context<impl Config>, listed: Vec<Worker>) {
        if self.pool.admit(context.now, listed) {
            let limits = self.limits(context.config);
            self.price(context, &limits);
        }
    }

    fn read_settings<C>(
        &mut self,
        config: &C,
        read: fn(&C, &mut Vec<Ignored>) -> Limits,
    ) -> Limits {
        let mut ignored = Vec::new();
        let limits = read(config, &mut ignored);
        self.warnings.extend(ignored.iter().map(Finding::ignored));
        limits
    }

    fn watch_afresh(&mut self, now: f64) {
        self.watch(now, if self.unpaired { FRESH_SECONDS } else { 0.0 });
    }

    /// Scans the workers, unless the last scan is under `max_age` seconds old.
    fn watch(&mut self, now: f64, max_age: f64) {
        if self.scanned_at.is_some_and(|then| now - then < max_age) {
            return;
        }
        if now - self.statuses_at > FRESH_SECONDS {
            self.statuses.clear();
        }
        let mut files = Files::default();
        match self.watcher.scan(now, &self.statuses, &mut files) {
            Some(workers) => self.observe(now, workers),
            // When /proc cannot be read the workers have not vanished, so the last reading stands.
            None => (self.scanned_at, self.unpaired) = (Some(now), true),
        }
        self.statuses.clear();
        self.note_refusals(files);
    }

    fn price(&mut self, context: &Context<impl Config>, limits: &Limits) {
        let warnings = &mut self.warnings;
        self.pool.price(limits.settle_seconds, |workload, pool| {
            estimate(context, workload, limits, pool, warnings)
                .memory
                .value
        });
    }

    fn note_refusals(&mut self, files: Files) {
        for reason in files.refusals {
            self.warnings.extend([Finding::refused(&reason)]);
            if !self.refusals.contains(&reason) {
                self.refusals.push(reason);
            }
        }
    }
}

/// The URI of the ECS task metadata, from the environment.
pub fn ecs_uri() -> Option<String> {
    std::env::var(ecs::VARIABLE).ok()
}
