//! Whose turn it is, in a pool that can hold 1,000 MB and whose workers idle at 50.

use capacity::admission::Departure;
use capacity::admission::crowd::Crowd;
use capacity::admission::need::Need;
use capacity::admission::recent::Recent;
use capacity::admission::seat::{Key, Seat, State};
use capacity::admission::sizes::Sizes;
use capacity::admission::turn::Pool;

const NOW: f64 = 5000.0;
const MAIL: Key = 1;
const REPORTS: Key = 2;

/// In that state for `age` seconds.
fn seat(queue: Key, state: State, claim_mb: f64, age: f64) -> Seat {
    Seat {
        queue,
        workload: queue,
        state,
        since: NOW - age,
        seen_at: NOW,
        clean_mb: 50.0,
        resting_mb: 50.0,
        need: Need::exactly(claim_mb),
        daemon: true,
        ..Seat::default()
    }
}

fn pool<'a>(me: &'a Seat, others: &'a [Seat]) -> Pool<'a> {
    Pool::new(NOW, me, (others, usize::MAX), 1000.0, None)
}

fn admits(queue: Key, mb: f64, others: &[Seat]) -> bool {
    pool(&seat(queue, State::Idle, 0.0, 0.0), others).admits(Need::exactly(mb))
}

#[test]
fn jobs_pass_a_waiter_only_while_they_leave_it_its_room() {
    let mut others = vec![
        seat(3, State::Running, 240.0, 600.0),
        seat(REPORTS, State::Waiting, 650.0, 60.0),
    ];
    assert!(admits(MAIL, 100.0, &others));

    others.push(seat(MAIL, State::Running, 100.0, 1.0));
    assert!(!admits(MAIL, 100.0, &others));
    assert!(admits(MAIL, 4.0, &others));
}

#[test]
fn a_waiter_that_is_stopped_holds_up_nobody() {
    let mut waiter = seat(REPORTS, State::Waiting, 800.0, 60.0);
    assert!(!admits(MAIL, 500.0, &[waiter]));

    waiter.seen_at -= 5.0;
    assert!(admits(MAIL, 500.0, &[waiter]));
}

#[test]
fn a_long_poll_keeps_its_claim_against_its_own_queue_only() {
    let mut polling = seat(REPORTS, State::Popping, 500.0, 15.0);
    polling.seen_at = polling.since;
    let me = seat(REPORTS, State::Idle, 0.0, 15.0);

    assert!(!admits(REPORTS, 500.0, &[polling]));
    assert!(!pool(&me, &[polling]).must_go_ahead(Need::exactly(500.0)));
    assert!(admits(MAIL, 500.0, &[polling]));
}

#[test]
fn jobs_of_unknown_size_go_ahead_one_at_a_time() {
    let me = seat(MAIL, State::Idle, 0.0, 0.0);
    let mut first = seat(MAIL, State::Running, 0.0, 5.0);
    first.resting_mb = 990.0;
    first.clean_mb = 990.0;
    assert!(pool(&me, &[first]).must_go_ahead(Need::exactly(300.0)));

    first.surprising = true;
    assert!(!pool(&me, &[first]).must_go_ahead(Need::exactly(300.0)));
    assert!(pool(&me, &[first]).must_go_ahead(Need::exactly(1.0)));
}

#[test]
fn a_warm_worker_leaves_only_if_that_makes_room_and_a_leaking_one_in_any_case() {
    let leaves = |resting_mb, need_mb| {
        let me = Seat {
            resting_mb,
            ..seat(MAIL, State::Idle, 0.0, 5.0)
        };
        pool(&me, &[]).departure(Some(Need::exactly(need_mb)), Recent::default(), 0.0)
    };

    assert_eq!(leaves(70.0, 940.0), Some(Departure::Bloated));
    assert_eq!(leaves(70.0, 2000.0), None);
    assert_eq!(leaves(150.0, 2000.0), Some(Departure::Bloated));
}

#[test]
fn one_run_that_no_pool_could_hold_does_not_make_a_light_class_unfit() {
    let mut sizes = Sizes::default();
    for mb in [4.0, 2000.0].into_iter().chain([4.0; 30]) {
        sizes.record(NOW, mb);
    }

    assert!(!admits(MAIL, sizes.need(0.0).worst_mb, &[]));
    assert!(admits(
        MAIL,
        sizes.need(0.0).within_reach(950.0).worst_mb,
        &[]
    ));
    assert_eq!(Need::exactly(2000.0).within_reach(950.0).worst_mb, 2000.0);
}

#[test]
fn unexplained_kills_cap_the_jobs_of_a_busy_pool_only() {
    let after = |running, idle| Crowd::default().after_kills(NOW, 2, running, idle);
    assert_eq!(after(4, 16).limit(NOW), None);

    let crowd = after(22, 0);
    assert_eq!(crowd.limit(NOW), Some(18));
    assert_eq!(crowd.raised(NOW + 600.0, 10), None);
    assert_eq!(crowd.raised(NOW + 600.0, 18).unwrap().limit(NOW), Some(19));
    assert_eq!(crowd.limit(NOW + 3.0 * 3600.0), None);
}
