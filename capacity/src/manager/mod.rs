//! Runs a manager's cycle: reads the host and the workers when it is time to, and hands them on.
//!
//! [`sample`], [`pool`], [`cost`] and [`cycle`] are pure, and run in that order.

pub mod calculator;
mod census;
pub mod cost;
pub mod cycle;
mod decisions;
pub mod explain;
pub mod forget;
mod outside;
pub mod overrides;
pub mod pool;
pub mod sample;
mod warnings;

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use crate::host::Host;
use crate::host::ecs::Endpoint;
use crate::host::files::Files;
use crate::host::process::{self, Status};
use crate::reading::{Pid, Reading};
use crate::record::{self, Access, Record};
use crate::report::events::{self, Line};
use crate::report::findings::Finding;
use crate::settings::{Config, Ignored, Limits};
use crate::sizing::cpu_load::ASSUMED_PERCENT;
use crate::sizing::estimate::Estimate;
use crate::sizing::oom_hold::KillCounter;
use crate::sizing::resolver::Resolver;
use crate::worker::event::Notice;
use crate::worker::{HostGauges, audit};
use calculator::{CACHE_SECONDS, Calculator};
use census::Census;
use cost::{Cost, Costs};
use cycle::{Answer, Caller, Cycle, Request};
use decisions::Decisions;
use overrides::Overrides;
use pool::Pool;
use warnings::Warnings;

/// How long after a kill the manager looks for its victim. No worker may be left to.
const AUDIT_SECONDS: f64 = 15.0;

/// What every call has to hand.
pub struct Context<'a> {
    pub now: f64,
    pub config: &'a dyn Config,
    pub resolver: &'a Resolver,
}

/// One process's view of its host and its workers, which all its calculators and resolvers share.
#[derive(Clone, Debug)]
pub struct Manager {
    census: Census,
    ecs: Option<Endpoint>,
    pool: Pool,
    sampled_at: Option<f64>,
    host_mb: Option<f64>,
    /// Some calculator of this process is a manager's.
    manages: bool,
    /// A test has made up the host, so the real record and the real findings do not apply.
    is_made_up: bool,
    decisions: Decisions,
    reviewed_at: Option<f64>,
    warnings: Warnings,
    notices: Vec<Notice>,
    kills: KillCounter,
    audit_until: f64,
}

impl Manager {
    pub fn new(root: &Path, record_dir: PathBuf, ecs_uri: Option<&str>) -> Self {
        Self {
            census: Census::new(root, record_dir),
            ecs: ecs_uri.and_then(Endpoint::new),
            pool: Pool::default(),
            sampled_at: None,
            host_mb: None,
            manages: false,
            is_made_up: false,
            decisions: Decisions::default(),
            reviewed_at: None,
            warnings: Warnings::default(),
            notices: Vec::new(),
            kills: KillCounter::default(),
            audit_until: 0.0,
        }
    }

    pub fn root(&self) -> &Path {
        &self.census.root
    }

    /// Says which app this process runs, and where its record is.
    pub fn serve(&mut self, base_path: Option<&Path>, record_dir: PathBuf, is_manager: bool) {
        self.manages |= is_manager;
        let app = &mut self.census.parent.app;
        *app = app.or_else(|| base_path.map(record::app::key));
        self.census.record_dir = record_dir;
    }

    /// The findings and the kills that have not been logged yet.
    pub fn take_warnings(&mut self) -> Vec<Line> {
        let findings = self.take_findings().into_iter().map(Line::from);
        findings
            .chain(self.notices.drain(..).map(|notice| events::line(&notice)))
            .collect()
    }

    fn take_findings(&mut self) -> Vec<Finding> {
        self.warnings.extend(self.census.findings.drain(..));
        self.warnings.take()
    }

    pub fn invalidate(&mut self) {
        self.sampled_at = None;
    }

    pub fn limits(&mut self, config: &dyn Config) -> Limits {
        self.read_settings(|ignored| Limits::read(config, ignored))
    }

    pub fn status(&mut self, now: f64, pid: Pid) -> Status {
        self.census.status(now, pid)
    }

    pub fn resolve(&mut self, context: &Context, connection: &[u8], queue: &[u8]) -> Estimate {
        let limits = self.prepare_estimate(context);
        let workload = process::workload(connection, queue);
        self.look_up(&workload);
        let cost = (self.costs(context, &limits)).of_queue(&workload, queue, None);
        self.note(&workload, &cost);
        cost.estimate
    }

    pub fn host_estimate(&mut self, context: &Context) -> Estimate {
        let limits = self.prepare_estimate(context);
        self.costs(context, &limits).of_any()
    }

    /// Reads the host for `calculator`, and says whether that gave a reading.
    pub fn read(
        &mut self,
        now: f64,
        calculator: &mut Calculator,
        is_manager: bool,
        overrides: Overrides,
    ) -> bool {
        calculator.is_managers = is_manager;
        self.is_made_up = overrides.are_complete();
        let mut own = None;
        if !self.is_made_up {
            calculator.host.take_if(|host| host.root() != self.root());
            let host = (calculator.host).get_or_insert_with(|| Host::new(self.root(), None));
            own = self.read_host(now, host);
        }
        let reading = overrides.apply(own);
        match &reading {
            Some(it) => self.host_mb = it.memory.host.as_ref().map(|host| host.limit_mb),
            None if is_manager && !self.is_made_up => self.warnings.extend([Finding::unreadable()]),
            None => {}
        }
        if self
            .kills
            .rise(reading.as_ref().and_then(|it| it.oom_kills))
            .is_some()
        {
            self.audit_until = now + AUDIT_SECONDS;
        }
        let is_readable = reading.is_some();
        calculator.observe(now, reading);
        is_readable
    }

    /// Samples the workers, to go with the calculator's last reading. `resident_mb` is what each
    /// worker on the caller's settling list holds.
    pub fn begin_cycle(
        &mut self,
        context: &Context,
        calculator: &mut Calculator,
        host_workers: i64,
        resident_mb: FxHashMap<Pid, f64>,
    ) {
        let limits = self.limits(context.config);
        let is_manager = calculator.is_managers;
        let count = (is_manager && !self.is_made_up).then_some(host_workers);
        self.sample(context.now, count, &limits);
        let caller = Caller {
            is_manager,
            host_workers,
            resident_mb,
        };
        let percent = calculator.load.percent().unwrap_or(ASSUMED_PERCENT);
        let costs = self.costs(context, &limits);
        calculator.cycle = (calculator.reading.clone())
            .map(|reading| Cycle::new(context.now, reading, percent, caller, &costs));
        calculator.refreshed_at = Some(context.now);
        if count.is_some() {
            self.decisions.begin_cycle(calculator.load.percent());
        }
    }

    /// `None` before the calculator's first cycle.
    pub fn calculate(
        &mut self,
        context: &Context,
        calculator: &mut Calculator,
        request: &Request,
    ) -> Option<Answer> {
        let limits = self.limits(context.config);
        let cycle = calculator.cycle.as_mut()?;
        if let Some(workload) = request.workload {
            self.look_up(workload);
        }
        let answer = cycle.calculate(request, &self.costs(context, &limits));
        if let Some(workload) = request.workload {
            self.note(workload, &answer.cost);
        }
        if cycle.is_managers() && self.decisions.note(request, &answer, &self.pool) {
            self.store_decision(context.now, request, &answer, &limits);
        }
        Some(answer)
    }

    fn store_decision(&mut self, now: f64, request: &Request, answer: &Answer, limits: &Limits) {
        if self.census.parent.app.is_some() {
            self.census.cgroup(now);
            let maker = (self.census.parent, &self.pool, limits);
            let decision = self.decisions.row(now, maker, request.workload, answer);
            let mut gauges = (now < self.audit_until)
                .then(|| HostGauges::located(self.root(), limits.memory_limit_mb).0);
            let notices = self.census.transact(Access::Create, |file| {
                file.put(&decision);
                let (app, cgroup) = (decision.app, decision.cgroup);
                (gauges.as_mut()).map(|gauges| audit::for_manager(now, app, cgroup, file, gauges))
            });
            self.notices.extend(notices.flatten().unwrap_or_default());
        }
    }

    fn read_host(&mut self, now: f64, host: &mut Host) -> Option<Reading> {
        let task = self.ecs.as_mut().and_then(|endpoint| endpoint.limits(now));
        let failure = self.ecs.as_ref().and_then(Endpoint::failure);
        self.warnings.extend(failure.map(Finding::ecs_unavailable));

        let mut files = Files::default();
        let mut reading = host.read(task.as_ref(), &mut files);
        (self.warnings).extend(files.refusals.iter().map(|reason| Finding::refused(reason)));
        if let Some(reading) = &mut reading {
            reading.in_container |= self.ecs.is_some();
        }
        reading
    }

    /// A manager samples with each reading, and its calculation revises the estimate.
    fn prepare_estimate(&mut self, context: &Context) -> Limits {
        let is_stale = (self.sampled_at).is_none_or(|then| context.now - then >= CACHE_SECONDS);
        if is_stale && !self.manages {
            let limits = self.limits(context.config);
            self.sample(context.now, None, &limits);
            return limits;
        }
        self.read_settings(|ignored| Limits::read_worker_cost(context.config, ignored))
    }

    fn sample(&mut self, now: f64, count: Option<i64>, limits: &Limits) {
        self.census.want(&self.pool.served);
        // When /proc cannot be read the workers have not vanished, so the last sample stands.
        if let Some(sample) = self.census.sample(now, count) {
            self.pool = Pool::new(now, sample, limits.settle_seconds, &self.pool);
        }
        self.sampled_at = Some(now);
    }

    fn look_up(&mut self, workload: &str) {
        if self.pool.sample.app.is_some() {
            let key = self.pool.key(workload);
            let row = self.census.look_up(key);
            self.pool.sample.workloads.extend(row.map(|row| (key, row)));
        }
    }

    fn costs<'a>(&'a self, context: &Context<'a>, limits: &'a Limits) -> Costs<'a> {
        let has_pool = self.manages || self.pool.sample.workers() > 0;
        Costs {
            config: context.config,
            limits,
            resolver: context.resolver,
            pool: &self.pool,
            host_mb: self.host_mb.filter(|_| has_pool),
        }
    }

    fn note(&mut self, workload: &str, cost: &Cost) {
        self.warnings
            .extend(cost.ignored.iter().map(Finding::ignored));
        (self.warnings).extend(cost.set_aside_mb.map(|mb| Finding::set_aside(workload, mb)));
    }

    fn read_settings(&mut self, read: impl FnOnce(&mut Vec<Ignored>) -> Limits) -> Limits {
        let mut ignored = Vec::new();
        let limits = read(&mut ignored);
        self.warnings.extend(ignored.iter().map(Finding::ignored));
        limits
    }
}
