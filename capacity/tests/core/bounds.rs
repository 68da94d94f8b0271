//! State stays bounded when queue names never repeat.

use std::path::Path;

use capacity::manager::calculator::Calculator;
use capacity::manager::cycle::Request;
use capacity::manager::overrides::{Overrides, Totals};
use capacity::manager::pool::Pool;
use capacity::manager::sample::Sample;
use capacity::manager::{Context, Manager};
use capacity::reading::Cores;
use capacity::sizing::resolver::{MAX_MEASURED, Resolver};

use crate::root::Root;
use crate::scene::{Settings, worker};

/// The length of its debug form grows with whatever a value holds, in any field.
fn size(state: &impl std::fmt::Debug) -> usize {
    format!("{state:?}").len()
}

/// `step` returns the size of the state when asked. The later sizes are no larger than the earlier.
fn levels_off(steps: usize, mut step: impl FnMut(usize, bool) -> Option<usize>) {
    let sizes: Vec<usize> = (0..steps)
        .filter_map(|turn| step(turn, turn % (steps / 37) == 0))
        .collect();
    let (earlier, later) = sizes.split_at(sizes.len() / 2);
    let most = |sizes: &[usize]| *sizes.iter().max().unwrap() as f64;
    assert!(most(later) < most(earlier) * 1.1, "{sizes:?}");
}

#[test]
fn the_resolver_forgets_old_queues_and_keeps_one_that_is_still_measured() {
    let mut resolver = Resolver::default();
    levels_off(MAX_MEASURED * 8, |turn, report| {
        let workload = format!("redis:{turn:09}");
        resolver.measure_memory(&workload, 64.0, 1);
        resolver.observe_peaks([(workload, vec![70.0])]);
        if turn % 1000 == 0 {
            resolver.measure_memory("redis:mail", 64.0, 1);
        }
        assert!(resolver.measured("redis:mail").memory.is_some());
        report.then(|| size(&resolver))
    });
}

#[test]
fn a_manager_forgets_old_workloads_and_warnings_however_fast_they_come() {
    let (root, resolver) = (Root::new(), Resolver::default());
    // Each new queue is worth a warning of its own.
    let mut settings = Settings::default();
    settings.declared = [None, Some(f64::NAN)];
    let cores = Cores {
        count: 2.0,
        source: "test".into(),
    };
    let overrides = Overrides {
        limits: Some(Some(Totals {
            cores,
            memory_mb: None,
        })),
        ..Overrides::default()
    };
    let mut manager = Manager::new(root.path(), root.path().into(), None);
    manager.serve(Some(Path::new("/app")), root.path().into(), true);
    let mut calculator = Calculator::default();
    levels_off(8192, |turn, report| {
        let context = Context {
            now: turn as f64,
            config: &settings,
            resolver: &resolver,
        };
        let queue = format!("{turn:09}");
        let estimate = manager.resolve(&context, b"redis", queue.as_bytes());
        assert!(manager.read(context.now, &mut calculator, true, overrides.clone()));
        manager.begin_cycle(&context, &mut calculator, 0, Default::default());
        let request = Request {
            workload: Some(&format!("redis:{queue}")),
            ..Request::new(0, estimate)
        };
        manager
            .calculate(&context, &mut calculator, &request)
            .unwrap();
        manager.take_warnings();
        report.then(|| size(&(&manager, &calculator)))
    });
}

#[test]
fn a_pool_forgets_the_workers_that_have_gone() {
    let mut pool = Pool::default();
    levels_off(8192, |turn, report| {
        let fleeting = worker(turn as u32 + 100_000, &format!("redis:{turn:09}"), 50.0);
        let sample = Sample {
            silent: vec![worker(1, "redis:mail", 50.0), fleeting],
            ..Sample::default()
        };
        pool = Pool::new(turn as f64, sample, 30, &pool);
        report.then(|| size(&pool))
    });
}
