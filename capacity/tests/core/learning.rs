//! What a manager concludes over several cycles, on one idle core with 4000 MB.

use std::path::Path;

use capacity::monitor::{Context, Monitor};
use capacity::reading::{Cores, CpuSample, CpuTime, Limit, Memory, Reading, Watermark, Worker};
use capacity::sizing::calculator::{Calculator, Capacity, Request};
use capacity::sizing::estimate::Origin;
use capacity::sizing::resolver::Resolver;
use capacity::sizing::start::Rule;

use crate::scene::{Settings, WORKLOADS, worker};

struct Manager {
    monitor: Monitor,
    calculator: Calculator,
    resolver: Resolver,
    now: f64,
    /// The cores that the oldest worker uses, itself and through children that we never see.
    cores: CpuTime,
    watermark_mb: f64,
}

impl Manager {
    fn new(own: f64, children: f64) -> Self {
        Self {
            monitor: Monitor::new(Path::new("/dev/null"), None),
            calculator: Calculator::default(),
            resolver: Resolver::default(),
            now: 0.0,
            cores: CpuTime { own, children },
            watermark_mb: 0.0,
        }
    }

    fn cycle(&mut self, workers: u32) -> Capacity {
        self.now += 5.0;
        let cpu = CpuTime {
            own: self.cores.own * self.now,
            children: self.cores.children * self.now,
        };
        let live = |pid| Worker {
            age: self.now,
            cpu: Some(cpu),
            ..worker(pid, WORKLOADS[0], 50.0)
        };
        self.monitor
            .observe(self.now, (1..=workers).map(live).collect());

        let used_mb = 50.0 * f64::from(workers + 1);
        let reading = Reading {
            memory: Memory {
                cgroups: vec![Limit {
                    limit_mb: 4000.0,
                    used_mb,
                    reclaimable_mb: 0.0,
                    source: "test".into(),
                }],
                watermark: Some(Watermark {
                    peak_mb: self.watermark_mb.max(used_mb),
                    current_mb: used_mb,
                }),
                ..Memory::default()
            },
            cores: Cores {
                count: 1.0,
                source: "test".into(),
            },
            cpu: Some(CpuSample::Percent(5.0)),
            spare_tasks: None,
            oom_kills: None,
            oom_group: false,
            in_container: true,
        };
        // On a real clock, the host is read a moment after the workers.
        let context = Context {
            now: self.now + 0.001,
            config: &Settings::default(),
            resolver: &self.resolver,
            manager: true,
        };
        self.monitor
            .refresh(&context, &mut self.calculator, Some(reading));
        let estimate = self.monitor.resolve(&context, b"redis", b"mail");
        let request = Request {
            workload: Some(WORKLOADS[0]),
            manager: true,
            ..Request::new(workers.into(), estimate)
        };
        self.monitor
            .calculate(&context, &self.calculator, request)
            .unwrap()
    }

    fn after(&mut self, cycles: &[u32]) -> Capacity {
        cycles
            .iter()
            .map(|&workers| self.cycle(workers))
            .reduce(|_, last| last)
            .unwrap()
    }
}

#[test]
fn jobs_that_wait_but_are_measured_at_a_whole_core_do_not_stall_the_pool() {
    let mut manager = Manager::new(0.02, 0.0);
    manager.resolver.measure_cpu(WORKLOADS[0], 1.0, 9);

    let doubting = manager.after(&[1, 1, 1]);
    assert_eq!(
        (doubting.workers, doubting.rule),
        (2, Some(Rule::DoubtedMeasurement))
    );
    assert!(
        manager.monitor.take_warnings().is_empty(),
        "the worker may only be idle"
    );

    assert!(manager.cycle(2).workers > 20);
    let warnings = manager.monitor.take_warnings();
    assert!(
        matches!(&warnings[..], [only] if only.contains("1.00 cores")),
        "{warnings:?}"
    );
}

#[test]
fn a_measured_cpu_cost_that_the_worker_bears_out_stands() {
    let mut manager = Manager::new(0.9, 0.0);
    manager.resolver.measure_cpu(WORKLOADS[0], 1.0, 9);

    let capacity = manager.after(&[1, 1, 1, 2, 2]);

    assert_eq!((capacity.workers, capacity.cpu.per_worker.value), (2, 1.0));
}

#[test]
fn after_a_quiet_hour_an_idle_worker_no_longer_passes_for_a_cheap_one() {
    let mut manager = Manager::new(0.02, 0.0);
    assert_eq!(
        manager.after(&[1, 1, 1, 2]).cpu.per_worker.origin,
        Origin::Measured
    );

    assert_eq!(
        manager.after(&[1; 721]).cpu.per_worker.origin,
        Origin::Default
    );
}

#[test]
fn children_that_are_never_seen_slow_growth_until_the_high_water_mark_shows_their_size() {
    let mut manager = Manager::new(0.0, 0.05);
    let unseen = manager.after(&[1, 1]);
    assert_eq!(
        (unseen.workers, unseen.rule),
        (2, Some(Rule::UnseenChildren))
    );

    manager.watermark_mb = 100.0 + 700.0;
    let inferred = manager.cycle(1);

    assert_eq!(
        (inferred.memory.per_worker.value, inferred.rule),
        (750.0, None)
    );
    let later = manager.after(&[0; 25]);
    assert!(
        later.memory.per_worker.value < 200.0,
        "the mark may have been page cache"
    );
}
