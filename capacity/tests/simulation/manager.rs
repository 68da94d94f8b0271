//! Makes the 4.4 manager's calls to the real sizing code, with default settings.

use capacity::manager::cost::Costs;
use capacity::manager::cycle::{Caller, Cycle, Request};
use capacity::manager::pool::Pool;
use capacity::manager::sample::{Parent, Reports, Sample};
use capacity::reading::{Cores, Limit, Memory, Reading};
use capacity::record;
use capacity::settings::{Config, Limits, Raw};
use capacity::sizing::oom_hold::OomHold;
use capacity::sizing::resolver::Resolver;

use crate::container::{Container, UPTIME};
use crate::worker::{APP, CGROUP, MANAGER, workload_name};
use crate::workload::Workload;

/// There is CPU to spare.
const CORES: f64 = 256.0;
const CPU_PERCENT: f64 = 10.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Policy {
    /// The package's formulas, which are what a caller gets that is no manager and has no workers.
    Formula,
    Ours,
}

struct Defaults;

impl Config for Defaults {
    fn limit(&self, _: &str) -> Raw<'_> {
        Raw::Absent
    }

    fn resources(&self, _: &[u8]) -> [Raw<'_>; 2] {
        [Raw::Absent, Raw::Absent]
    }

    fn clustered(&self) -> bool {
        false
    }
}

pub struct Manager {
    policy: Policy,
    pool: Pool,
    resolver: Resolver,
    hold: OomHold,
}

impl Manager {
    pub fn new(policy: Policy) -> Self {
        Self {
            policy,
            pool: Pool::default(),
            resolver: Resolver::default(),
            hold: OomHold::default(),
        }
    }

    /// One evaluation of each queue.
    pub fn cycle(&mut self, container: &mut Container) {
        let now = container.world.now + UPTIME;
        let clustered = container.world.workload == Workload::ClusterFlood;
        let limits = Limits {
            clustered,
            ..Limits::default()
        };
        self.observe(container, &limits);
        let costs = Costs {
            config: &Defaults,
            limits: &limits,
            resolver: &self.resolver,
            pool: &self.pool,
            host_mb: None,
        };
        let caller = Caller {
            is_manager: self.policy == Policy::Ours,
            host_workers: container.active().count() as i64,
            resident_mb: container
                .active()
                .map(|(pid, worker)| (pid, worker.own_mb()))
                .collect(),
        };
        let mut cycle = Cycle::new(now, reading(container), CPU_PERCENT, caller, &costs);

        for queue in 0..container.queues.len() {
            let (name, total) = (workload_name(queue), container.active().count() as i64);
            let young = container
                .active()
                .filter(|(_, w)| container.world.now - w.started < limits.settle_seconds as f64);
            let settling = Vec::from_iter(young.map(|(pid, _)| Some(pid)));
            // A cluster's heartbeat names no queue.
            let estimate = if clustered {
                costs.of_any()
            } else {
                costs.of(&name).estimate
            };
            let request = Request {
                host_workers: Some(total),
                workload: (!clustered).then_some(&name),
                settling: Some(&settling),
                hold: self.hold.ceiling(now, total),
                ..Request::new(total, estimate)
            };
            let ceiling = cycle.calculate(&request, &costs).ceiling.workers;
            let share = (ceiling - total + container.count(queue) as i64).max(0) as usize;
            container.resize(
                queue,
                container
                    .wanted(queue)
                    .min(share)
                    .max(container.queues[queue].min),
            );
        }
    }

    fn observe(&mut self, container: &mut Container, limits: &Limits) {
        let (now, queues) = (container.world.now + UPTIME, 0..container.queues.len());
        let peaks = |queue| {
            let workers = container
                .workers
                .values()
                .filter(|worker| worker.queue == queue);
            (
                workload_name(queue),
                workers.map(|worker| worker.high_water_mb).collect(),
            )
        };
        self.resolver.observe_peaks(queues.clone().map(peaks));
        if self
            .hold
            .counter
            .rise(Some(container.world.kernel.kills))
            .is_some()
        {
            self.hold.start(now, limits.oom_backoff_seconds);
        }
        let keys = queues.map(|queue| record::key(APP, workload_name(queue).as_bytes()));
        let reports = Reports::read(&mut container.world.record, now, keys);
        let parent = Parent {
            pid: MANAGER,
            cgroup: CGROUP,
            app: Some(APP),
        };
        let sample = Sample::below(parent, reports, Default::default());
        self.pool = Pool::new(now, sample, limits.settle_seconds, &self.pool);
    }
}

fn reading(container: &Container) -> Reading {
    let (kernel, source) = (container.world.kernel, "simulation");
    let limit = Limit {
        limit_mb: kernel.limit_mb,
        used_mb: kernel.used_mb(),
        reclaimable_mb: 0.0,
        source: source.into(),
    };
    Reading {
        memory: Memory {
            cgroups: vec![limit],
            own_mb: Some(kernel.used_mb()),
            ..Memory::default()
        },
        cores: Cores {
            count: CORES,
            source: source.into(),
        },
        cpu: None,
        spare_tasks: None,
        oom_kills: Some(kernel.kills),
        oom_group: container.world.workload == Workload::OomGroup,
        in_container: true,
    }
}
