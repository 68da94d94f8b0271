//! The hold after an OOM kill.

use capacity::sizing::oom_hold::{KillCounter, OomHold};

/// A hold of 300 s that began at 1,000 s, with six workers.
fn holding() -> OomHold {
    let mut hold = OomHold::default();
    hold.start(1000.0, 300);
    hold.ceiling(1000.0, 6);
    hold
}

#[test]
fn only_a_rise_from_a_known_count_is_a_kill() {
    let mut counter = KillCounter::default();
    let counts = [Some(7), Some(7), None, Some(9), Some(0), Some(1)];

    let kills = counts.map(|count| counter.rise(count));
    assert_eq!(kills, [None, None, None, Some(2), None, Some(1)]);
}

#[test]
fn the_widest_rise_does_not_overflow() {
    let mut counter = KillCounter::default();
    counter.rise(Some(i64::MIN));

    assert_eq!(counter.rise(Some(i64::MAX)), Some(i64::MAX));
}

#[test]
fn the_ceiling_stays_where_it_was_first_fixed_until_the_hold_ends() {
    let mut hold = holding();

    assert_eq!(hold.ceiling(1100.0, 2), Some(6));
    assert_eq!(hold.ceiling(1299.0, 20), Some(6));
    assert_eq!(hold.ceiling(1300.0, 20), None);
}

#[test]
fn another_kill_starts_the_hold_again_at_the_new_count() {
    let mut hold = holding();
    hold.start(1200.0, 300);

    assert_eq!(hold.ceiling(1400.0, 4), Some(4));
}

#[test]
fn a_kill_with_the_hold_turned_off_leaves_a_running_one_alone() {
    let mut hold = holding();

    assert_eq!(hold.start(1200.0, 0), None);
    assert_eq!(hold.ceiling(1200.0, 4), Some(6));
}

#[test]
fn a_clock_that_is_set_back_does_not_stretch_the_hold() {
    let mut hold = holding();

    assert_eq!(hold.ceiling(0.0, 6), Some(6));
    assert_eq!(hold.ceiling(300.0, 6), None);
}
