//! Gathers what a report or a manager's findings need.

use std::collections::BTreeSet;

use super::calculator::Calculator;
use super::cycle::{Caller, Cycle, Request};
use super::decisions::ANY_WORKLOAD;
use super::outside::{self, Outside};
use super::pool::Pool;
use super::warnings::Warnings;
use super::{Context, Manager};
use crate::host::Host;
use crate::host::ecs::Endpoint;
use crate::reading::{Pid, Reading};
use crate::record::decision::Decision;
use crate::record::rows::{Class, Workload};
use crate::record::{Access, File, folder};
use crate::report::explain::{self, Job, Report, Workers};
use crate::report::findings::{self, Finding, Minimum};
use crate::settings::Limits;
use crate::sizing::scopes::Scopes;

/// How often a manager looks for findings.
const REVIEW_SECONDS: f64 = 60.0;

/// A workload from the config, with its `workers.min`.
pub type QueueMinimum = (String, i64);

#[derive(Debug, Default)]
pub struct Question {
    /// The workload whose ceiling is wanted, or `None` for the host's.
    pub workload: Option<String>,
    pub minimums: Vec<QueueMinimum>,
}

impl Manager {
    pub fn review_is_due(&self, calculator: &Calculator, now: f64) -> bool {
        let is_due = (self.reviewed_at).is_none_or(|then| now - then >= REVIEW_SECONDS);
        is_due && calculator.is_managers && !self.is_made_up
    }

    /// Queues for the log whatever is new among the findings on this host.
    pub fn review(
        &mut self,
        context: &Context,
        calculator: &Calculator,
        minimums: &[QueueMinimum],
    ) {
        self.reviewed_at = Some(context.now);
        let (limits, classes) = (self.limits(context.config), self.classes());
        self.find(
            context,
            calculator.reading.as_ref(),
            &limits,
            minimums,
            &classes,
        );
    }

    /// Reads everything afresh, and leaves what the manager has learnt as it was.
    pub fn explain(&mut self, context: &Context, question: &Question) -> Report {
        if let Some(endpoint) = &mut self.ecs {
            endpoint.limits(context.now);
        }
        let mut copy = self.clone();
        copy.warnings = Warnings::default();
        copy.report(context, question)
    }

    fn report(mut self, context: &Context, question: &Question) -> Report {
        let now = context.now;
        let mut limits = self.limits(context.config);
        self.sample(now, self.manages.then_some(i64::MAX), &limits);
        let app = self.pool.sample.app.or(self.census.parent.app);
        let decision = app.and_then(|app| outside::last_decision(&mut self.census, now, app));
        let is_outside = !self.manages && self.pool.sample.workers() == 0;
        let others = decision.as_ref().filter(|_| is_outside);
        let viewpoint = is_outside.then(|| self.turn_to_app(now, others, &mut limits));
        self.load_workloads();

        let reading = self.read_host(now, &mut Host::new(self.root(), viewpoint.flatten()));
        self.host_mb = (reading.as_ref()).and_then(|it| Some(it.memory.host.as_ref()?.limit_mb));
        let (cpu_percent, hold) = match others {
            Some(it) => (
                it.knows_cpu.then_some(it.cpu_percent),
                it.is_on_hold.then_some(it.hold),
            ),
            None => (self.decisions.cpu_percent, self.decisions.hold),
        };
        let count = self.pool.sample.workers() as i64;
        let caller = Caller {
            is_manager: self.manages,
            host_workers: count,
            ..Caller::default()
        };
        let costs = self.costs(context, &limits);
        // With no usage known, the ceiling by CPU is that of an idle host: an upper bound.
        let mut cycle = (reading.clone())
            .map(|reading| Cycle::new(now, reading, cpu_percent.unwrap_or(0.0), caller, &costs));

        let workers = Workers::of(&self.pool, now);
        let names: BTreeSet<&str> = (workers.iter().map(|it| it.workload.as_str()))
            .chain(question.minimums.iter().map(|(name, _)| name.as_str()))
            .chain(question.workload.as_deref())
            .collect();
        let cost_of = |name: &str| {
            let mut cost = match (name, &cycle) {
                (ANY_WORKLOAD, _) => costs.revise_any(costs.of_any()),
                (_, Some(cycle)) => cycle.charged(name, costs.of(name), &costs),
                (_, None) => costs.of(name),
            };
            let key = self.pool.key(name);
            if let Some(price) = others.and_then(|it| it.prices.iter().find(|p| p.workload == key))
            {
                (cost.estimate, cost.set_aside_mb) = (price.estimate(), price.set_aside_mb());
            }
            cost
        };
        let workload = question.workload.as_deref();
        let request = Request {
            workload,
            hold,
            ..Request::new(count, cost_of(workload.unwrap_or(ANY_WORKLOAD)).estimate)
        };
        let priced =
            Vec::from_iter(([ANY_WORKLOAD].into_iter().chain(names)).map(|it| (it, cost_of(it))));
        let answer = cycle
            .as_mut()
            .map(|cycle| cycle.calculate(&request, &costs));

        let mut estimates = Vec::new();
        for (name, cost) in priced {
            self.note(name, &cost);
            estimates.push(explain::Estimate::new(name, cost.estimate));
        }
        let classes = self.classes();
        self.find(
            context,
            reading.as_ref(),
            &limits,
            &question.minimums,
            &classes,
        );
        let mut findings = self.take_findings();
        findings.sort_by_key(|finding| !finding.urgent);
        Report {
            in_manager: self.manages,
            memory: (reading.as_ref().zip(answer.as_ref())).map(|(reading, answer)| {
                let scopes = Scopes::new(&reading.memory, limits.memory_limit_mb);
                explain::Memory::new(&answer.ceiling.memory, &scopes)
            }),
            cpu: (reading.as_ref()).map(|it| explain::Cpu::new(it, cpu_percent, &limits)),
            oom_kills: reading.and_then(|reading| reading.oom_kills),
            workers,
            estimates,
            ceiling: explain::Ceiling::new(workload, answer.as_ref(), hold),
            manager: decision.map(|decision| explain::Manager::new(&decision, now)),
            jobs: classes.iter().map(Job::new).collect(),
            findings,
        }
    }

    /// Takes the app's workers and their limit for ours. Returns a process to read the host as.
    fn turn_to_app(
        &mut self,
        now: f64,
        manager: Option<&Decision>,
        limits: &mut Limits,
    ) -> Option<Pid> {
        let app = self.census.parent.app?;
        let found = Outside::find(&mut self.census, now, app, manager);
        if let Some(mb) = found.configured_mb {
            limits.memory_limit_mb = (mb > 0.0).then_some(mb);
        }
        if found.sample.seats.is_empty() && manager.is_none() {
            let others = folder::other_users(&self.census.record_dir);
            self.warnings.extend(Finding::other_users(&others));
        }
        self.warnings
            .extend(found.is_elsewhere.then(Finding::elsewhere));
        if let Some(manager) = manager {
            self.warnings
                .extend(Finding::silent_workers(manager.silent_workers as usize));
            self.warnings
                .extend(Finding::wrapped_workers(manager.wrapped_workers as usize));
        }
        self.pool = Pool::new(now, found.sample, limits.settle_seconds, &Pool::default());
        found.viewpoint
    }

    fn load_workloads(&mut self) {
        if let Some(app) = self.pool.sample.app {
            let rows = self
                .census
                .transact(Access::Existing, File::all::<Workload>);
            let of_app = rows.into_iter().flatten().filter(|row| row.app == app);
            (self.pool.sample.workloads).extend(of_app.map(|row| (row.entry.key, row)));
        }
    }

    /// The app's job classes, the largest peak first.
    fn classes(&mut self) -> Vec<Class> {
        let app = self.pool.sample.app;
        let all = app.and_then(|_| self.census.transact(Access::Existing, File::all::<Class>));
        let mut classes = all.unwrap_or_default();
        classes.retain(|class| Some(class.app) == app);
        classes.sort_by(|a, b| b.sizes.peak_mb().total_cmp(&a.sizes.peak_mb()));
        classes
    }

    fn find(
        &mut self,
        context: &Context,
        reading: Option<&Reading>,
        limits: &Limits,
        minimums: &[QueueMinimum],
        classes: &[Class],
    ) {
        let mut found =
            Vec::from_iter(context.config.miscased_keys().iter().map(Finding::miscased));
        if let Some(reading) = reading {
            minimums.iter().for_each(|(name, _)| self.look_up(name));
            let costs = self.costs(context, limits);
            let priced = minimums.iter().map(|(name, workers)| Minimum {
                name: name.clone(),
                workers: *workers,
                worker_mb: costs.of(name).estimate.memory.value,
            });
            found.extend(findings::of_host(reading, limits, &Vec::from_iter(priced)));

            let limit_mb = Scopes::new(&reading.memory, limits.memory_limit_mb)
                .primary
                .limit_mb;
            let remembered = self.pool.sample.workloads.values().map(|row| row.idle_mb);
            let idle_mb = self.pool.idle_mb.or(remembered.reduce(f64::min));
            found.extend(findings::of_classes(
                classes,
                limit_mb,
                idle_mb.unwrap_or(0.0),
            ));
            let overlap = self.ecs.as_ref().and_then(Endpoint::overlap);
            let unsettled = overlap.filter(|_| limits.memory_limit_mb.is_none());
            found.extend(unsettled.map(Finding::ecs_overlap));
        } else {
            found.push(Finding::unreadable());
        }
        found.extend(findings::of_waits(&Workers::of(&self.pool, context.now)));
        found.extend(Finding::silent_workers(self.pool.failing_to_report()));
        found.extend(self.pool.sample.job_cap.map(Finding::jobs_capped));
        found.extend(Finding::wrapped_workers(self.pool.sample.wrapped));
        self.warnings.extend(found);
    }
}
