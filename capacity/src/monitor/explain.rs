//! Gathers what a report or a manager's findings need.

use std::collections::BTreeSet;
use std::path::PathBuf;

use serde_json::Value;

use super::costs::estimate;
use super::warnings::Warnings;
use super::{Context, Monitor};
use crate::host::Host;
use crate::host::files::Files;
use crate::host::tree::Owner;
use crate::host::workers::Watcher;
use crate::reading::{CpuSample, Pid, Reading};
use crate::report::explain::Report;
use crate::report::findings::{self, Finding, Minimum};
use crate::settings::{Config, Limits};
use crate::sizing::calculator::{self, Calculator, Request};

/// How often a manager looks for findings.
const REVIEW_SECONDS: f64 = 60.0;

/// A workload from the config, with its `workers.min`.
pub type QueueMinimum = (String, i64);

#[derive(Debug, Default)]
pub struct Question {
    /// The workload whose ceiling is wanted, or `None` for the host's.
    pub workload: Option<String>,
    /// Outside the manager, workers are known by the `artisan` file that they run.
    pub artisan: Option<PathBuf>,
    pub minimums: Vec<QueueMinimum>,
    /// These two only a calculator that has been running knows.
    pub cpu_percent: Option<f64>,
    pub oom_ceiling: Option<i64>,
}

impl Monitor {
    pub fn review_is_due(&self, now: f64) -> bool {
        self.reviewed_at
            .is_none_or(|then| now - then >= REVIEW_SECONDS)
    }

    /// Queues for the log whatever is new among the findings on this host.
    pub fn review(
        &mut self,
        context: &Context<impl Config>,
        reading: Option<&Reading>,
        minimums: &[QueueMinimum],
    ) {
        self.reviewed_at = Some(context.now);
        let limits = self.limits(context.config);
        let findings = self.findings(context, reading, &limits, minimums);
        self.warnings.extend(findings);
    }

    /// Reads everything afresh, and leaves what sizing has learnt as it was.
    pub fn explain(&mut self, context: &Context<impl Config>, question: &Question) -> Value {
        if let Some(endpoint) = &mut self.ecs {
            endpoint.limits(context.now);
        }
        let mut copy = Self {
            warnings: Warnings::default(),
            ..self.clone()
        };
        copy.warnings
            .extend(copy.refusals.iter().map(|reason| Finding::refused(reason)));
        copy.begin_cycle();
        copy.report(context, question)
    }

    fn report(mut self, context: &Context<impl Config>, question: &Question) -> Value {
        let viewpoint = question.artisan.clone().filter(|_| !context.manager);
        let viewpoint = viewpoint.and_then(|artisan| self.turn_to_app(context.now, artisan));
        let mut host = Host::new(&self.root, viewpoint);
        let mut reading = self.read(context.now, &mut host, context.manager);
        if let Some(reading) = &mut reading {
            // With no usage known, the ceiling by CPU is that of an idle host: an upper bound.
            reading.cpu = Some(CpuSample::Percent(question.cpu_percent.unwrap_or(0.0)));
        }
        let mut calculator = Calculator::default();
        self.refresh(context, &mut calculator, reading);
        let limits = self.limits(context.config);

        let workloads: BTreeSet<String> = (self.pool.profiles().map(|(name, _)| name.to_string()))
            .chain(question.minimums.iter().map(|(name, _)| name.clone()))
            .chain(question.workload.clone())
            .collect();
        let mut cost =
            |name: &str| estimate(context, name, &limits, &self.pool, &mut self.warnings);
        let workload = question.workload.as_deref();
        let for_host = context.resolver.for_host(&limits, &self.pool);
        let request = Request {
            workload,
            oom_ceiling: question.oom_ceiling,
            manager: context.manager,
            ..Request::new(
                self.pool.workers().len() as i64,
                workload.map_or(for_host, &mut cost),
            )
        };
        let mut estimates = vec![(
            "*".to_owned(),
            calculator::cost(&Request::new(0, for_host), &self.pool),
        )];
        estimates.extend(
            workloads
                .into_iter()
                .map(|name| (name.clone(), cost(&name))),
        );

        let capacity = self.calculate(context, &calculator, request);
        self.review(context, calculator.reading(), &question.minimums);
        let report = Report {
            in_manager: context.manager,
            reading: calculator.reading(),
            cpu_percent: question.cpu_percent,
            limits: &limits,
            pool: &self.pool,
            workload,
            capacity,
            estimates,
            findings: self.warnings.into_findings(),
        };
        report.to_json()
    }

    /// Watches the app's workers in place of our children, if we have none. Returns a process
    /// whose limits are the pool's: an operator's shell is often in another cgroup.
    fn turn_to_app(&mut self, now: f64, artisan: PathBuf) -> Option<Pid> {
        let mut files = Files::default();
        if !self.watcher.list(now, &mut files)?.is_empty() {
            return None;
        }
        self.watcher = Watcher::new(
            &self.root,
            Owner::App(artisan.canonicalize().unwrap_or(artisan)),
        );
        let workers = self.watcher.list(now, &mut files)?;
        let pid = self
            .watcher
            .manager()
            .or(workers.first().map(|worker| worker.pid))?;
        files
            .record_at(&self.proc.join(format!("{pid}/cgroup")))
            .map(|_| pid)
    }

    fn findings(
        &mut self,
        context: &Context<impl Config>,
        reading: Option<&Reading>,
        limits: &Limits,
        minimums: &[QueueMinimum],
    ) -> Vec<Finding> {
        let Some(reading) = reading else {
            return vec![Finding::unreadable()];
        };
        let priced = |(name, workers): &QueueMinimum| Minimum {
            name: name.clone(),
            workers: *workers,
            worker_mb: estimate(context, name, limits, &self.pool, &mut self.warnings)
                .memory
                .value,
        };
        findings::of_host(
            reading,
            limits,
            &minimums.iter().map(priced).collect::<Vec<_>>(),
        )
    }
}
