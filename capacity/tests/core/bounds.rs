//! State stays bounded when queue names never repeat.

use std::path::Path;

use capacity::monitor::{Context, Monitor};
use capacity::settings::{Declared, Limits};
use capacity::sizing::estimate::Origin;
use capacity::sizing::pool::{MAX_REMEMBERED, Pool};
use capacity::sizing::resolver::{MAX_MEASURED, Resolver};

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
    let (mut resolver, limits, pool) = (Resolver::default(), Limits::default(), Pool::default());
    levels_off(MAX_MEASURED * 8, |turn, report| {
        let workload = format!("redis:{turn:09}");
        resolver.measure_memory(&workload, 64.0, 1);
        resolver.observe_peaks([(workload, vec![70.0])]);
        if turn % 1000 == 0 {
            resolver.measure_memory("redis:mail", 64.0, 1);
        }
        let mail = resolver.resolve("redis:mail", Declared::default(), &limits, &pool);
        assert_eq!(mail.estimate.memory.origin, Origin::Measured);
        report.then(|| size(&resolver))
    });
}

#[test]
fn the_monitor_forgets_old_workloads_and_warnings_however_fast_they_come() {
    let resolver = Resolver::default();
    // Each new queue is worth a warning of its own.
    let mut settings = Settings::default();
    settings.declared = [None, Some(f64::NAN)];
    for seconds in [0.001, 5.0] {
        let mut monitor = Monitor::new(Path::new("/dev/null"), None);
        levels_off(MAX_REMEMBERED * 8, |turn, report| {
            let context = Context {
                now: turn as f64 * seconds,
                config: &settings,
                resolver: &resolver,
                manager: true,
            };
            let fleeting = worker(turn as u32 + 2, &format!("redis:{turn:09}"), 50.0);
            monitor.observe(context.now, vec![worker(1, "redis:mail", 50.0), fleeting]);
            monitor.refresh(&context, &mut Default::default(), None);

            assert!(monitor.pool().profile("redis:mail").is_some());
            assert!(monitor.pool().profiles().count() <= MAX_REMEMBERED + 2);
            report.then(|| size(&monitor))
        });
    }
}

#[test]
fn the_history_of_a_worker_that_lives_for_weeks_stays_the_same_size() {
    let mut pool = Pool::default();
    levels_off(50_000, |minute, report| {
        pool.observe(minute as f64 * 60.0, vec![worker(1, "redis:mail", 50.0)]);
        report.then(|| size(&pool))
    });
}
