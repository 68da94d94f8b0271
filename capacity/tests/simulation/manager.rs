//! Makes the 4.4 manager's calls to the real sizing code, with default settings.

use std::path::Path;

use capacity::monitor::{Context, Monitor};
use capacity::reading::{CpuTime, Pid, Worker};
use capacity::settings::{Config, Limits, Raw};
use capacity::sizing::calculator::{Calculator, Request};
use capacity::sizing::oom_hold::OomHold;
use capacity::sizing::resolver::Resolver;

use crate::container::{Container, Process};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Policy {
    /// The package's formulas, which are what is left when no worker is watched.
    Formula,
    Ours,
}

struct Defaults;

impl Config for Defaults {
    fn limit(&self, _: &str) -> Raw<'_> {
        Raw::Null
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
    monitor: Monitor,
    resolver: Resolver,
    calculator: Calculator,
    hold: OomHold,
}

impl Manager {
    pub fn new(policy: Policy) -> Self {
        Self {
            policy,
            monitor: Monitor::new(Path::new("/dev/null"), None),
            resolver: Resolver::default(),
            calculator: Calculator::default(),
            hold: OomHold::default(),
        }
    }

    /// One evaluation of each queue. `wanted` is the main queue's demand.
    pub fn cycle(&mut self, container: &mut Container, wanted: usize) {
        let (now, limits) = (container.now, Limits::default());
        let peaks = |side_queue| {
            let workers = container.workers().filter(|w| w.side_queue == side_queue);
            (
                name(side_queue).to_owned(),
                workers.map(|w| w.peak_mb).collect(),
            )
        };
        self.resolver.observe_peaks([peaks(false), peaks(true)]);
        self.monitor.observe(now, watched(self.policy, container));

        let manager = self.policy == Policy::Ours;
        let context = Context {
            now,
            config: &Defaults,
            resolver: &self.resolver,
            manager,
        };
        let reading = container.reading();
        if self.hold.counter.rise(reading.oom_kills).is_some() {
            self.hold.start(now, limits.oom_backoff_seconds);
        }
        self.monitor
            .refresh(&context, &mut self.calculator, Some(reading));
        self.calculator
            .finish_refresh(now, container.workers().map(|w| (w.pid, w.own_mb)));

        let side_wanted = container
            .workload
            .side_workers(container.limit_mb)
            .min(wanted);
        for (side_queue, wanted) in [(true, side_wanted), (false, wanted)] {
            if wanted == 0 {
                continue;
            }
            let (connection, queue) = name(side_queue).split_once(':').unwrap();
            let others = container.count(!side_queue) as i64;
            let total = others + container.count(side_queue) as i64;
            let settling: Vec<Option<Pid>> = (container.workers())
                .filter(|w| !w.draining && now - w.started < limits.settle_seconds as f64)
                .map(|w| Some(w.pid))
                .collect();
            let estimate = self
                .monitor
                .resolve(&context, connection.as_bytes(), queue.as_bytes());
            let request = Request {
                workload: Some(name(side_queue)),
                settling: Some(&settling),
                oom_ceiling: self.hold.ceiling(now, total),
                manager,
                ..Request::new(total, estimate)
            };
            let capacity = self
                .monitor
                .calculate(&context, &self.calculator, request)
                .unwrap();
            // The engine's last step is workers.min, which is one by default.
            container.resize(
                side_queue,
                wanted.min((capacity.workers - others).max(1) as usize),
            );
            if side_queue {
                self.monitor
                    .admit(&context, watched(self.policy, container));
            }
        }
    }

    /// The most that a worker of the main queue is known to have held.
    pub fn known_peak_mb(&self) -> f64 {
        let profile = self.monitor.pool().profile(name(false));
        profile.map_or(0.0, |profile| profile.shape().peak_mb)
    }
}

fn name(side_queue: bool) -> &'static str {
    if side_queue {
        "redis:side"
    } else {
        "redis:main"
    }
}

/// What `/proc` would show.
fn watched(policy: Policy, container: &Container) -> Vec<Worker> {
    let names = [name(false), name(true)].map(capacity::reading::Workload::from);
    let mut probed = [false; 2];
    let show = |process: &Process| {
        let (queue, age) = (
            usize::from(process.side_queue),
            container.now - process.started,
        );
        let cpu = CpuTime {
            own: age * 0.05,
            children: f64::from(process.children_run) * 0.1,
        };
        Worker {
            pid: process.pid,
            workload: names[queue].clone(),
            age,
            resident_mb: process.own_mb + process.child_mb,
            swapped_mb: 0.0,
            peak_mb: process.peak_mb + process.child_mb,
            descendants: usize::from(process.child_mb > 0.0),
            cpu: (!std::mem::replace(&mut probed[queue], true)).then_some(cpu),
        }
    };
    container
        .workers()
        .filter(|_| policy == Policy::Ours)
        .map(show)
        .collect()
}
