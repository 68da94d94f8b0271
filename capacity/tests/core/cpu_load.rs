//! CPU usage from the difference between readings.

use capacity::reading::CpuSample;
use capacity::sizing::cpu_load::CpuLoad;

const CPUS: f64 = 16.0;

fn ticks(busy: u64, total: u64) -> CpuSample {
    CpuSample::Ticks { busy, total }
}

fn quota(used: f64, throttled: f64, waiting: f64) -> CpuSample {
    CpuSample::Quota {
        used,
        throttled,
        waiting,
        cpus: CPUS,
    }
}

/// The usage of two cores after each sample, with eight seconds between them.
fn percents<const N: usize>(samples: [CpuSample; N]) -> [Option<f64>; N] {
    let (mut load, mut now) = (CpuLoad::default(), 0.0);
    samples.map(|sample| {
        now += 8.0;
        load.observe(now, sample, 2.0);
        load.percent()
    })
}

fn percent_of_quota(used: f64, throttled: f64, waiting: f64) -> f64 {
    percents([quota(0.0, 0.0, 0.0), quota(used, throttled, waiting)])[1].unwrap()
}

#[test]
fn usage_is_a_share_of_the_quota() {
    assert_eq!(percent_of_quota(4.0, 0.0, 0.0), 25.0);
}

#[test]
fn time_spent_throttled_or_waiting_counts_as_used() {
    assert_eq!(percent_of_quota(4.0, 2.0 * CPUS, 0.0), 50.0);
    assert_eq!(percent_of_quota(4.0, 0.0, 4.0), 75.0);
}

#[test]
fn throttled_time_is_a_sum_over_the_cpus() {
    let mut load = CpuLoad::default();
    load.observe(0.0, quota(0.0, 0.0, 0.0), 4.0);
    load.observe(100.0, quota(160.0, 64.0, 0.0), 4.0);

    assert_eq!(load.percent().map(f64::round), Some(44.0));
}

#[test]
fn throttled_time_is_not_counted_again_as_waiting() {
    assert_eq!(percent_of_quota(4.0, 2.0 * CPUS, 2.0), 50.0);
}

#[test]
fn usage_stops_at_a_hundred_percent() {
    assert_eq!(percent_of_quota(20.0, 30.0, 0.0), 100.0);
    assert_eq!(percents([ticks(0, 0), ticks(150, 100)])[1], Some(100.0));
}

#[test]
fn counters_that_go_backwards_keep_the_last_figure_and_count_on_from_there() {
    let expected = [None, Some(25.0), Some(25.0), Some(75.0)];
    let by_ticks = [(500, 1000), (525, 1100), (10, 20), (85, 120)];
    assert_eq!(percents(by_ticks.map(|it| ticks(it.0, it.1))), expected);

    let by_quota = [100.0, 104.0, 1.0, 13.0];
    assert_eq!(percents(by_quota.map(|it| quota(it, 0.0, 0.0))), expected);
}

#[test]
fn counters_that_never_move_do_not_pass_for_an_idle_host() {
    assert_eq!(percents([ticks(0, 0); 3]), [None; 3]);
}

#[test]
fn a_span_too_short_to_tell_runs_on_into_the_next() {
    let samples = [ticks(0, 0), ticks(2, 2), ticks(25, 100)];

    assert_eq!(percents(samples), [None, None, Some(25.0)]);
}

#[test]
fn samples_of_two_kinds_are_not_compared() {
    assert_eq!(percents([ticks(5, 100), quota(9.0, 0.0, 0.0)]), [None; 2]);
}
