//! The count of workers at their peak together, against the distribution worked out in full.

use capacity::sizing::pool::binomial::{together, upper_bound};
use fastrand::Rng;

use crate::scene::between;

/// The chance of each count, built up one worker at a time.
fn chances(workers: usize, share: f64) -> Vec<f64> {
    let mut chances = vec![0.0; workers + 1];
    chances[0] = 1.0;
    for added in 1..=workers {
        for count in (1..=added).rev() {
            chances[count] = chances[count] * (1.0 - share) + chances[count - 1] * share;
        }
        chances[0] *= 1.0 - share;
    }
    chances
}

fn pools() -> impl Iterator<Item = (usize, f64)> {
    let mut rng = Rng::with_seed(1);
    (0..2000).map(move |_| {
        let workers = between(&mut rng, 1.0, 1500.0) as usize;
        (workers, between(&mut rng, 1e-6, 1.0))
    })
}

#[test]
fn one_level_of_risk_parts_the_counts_reserved_for_from_those_left_out() {
    let (mut least_kept, mut most_left_out) = (1f64, 0f64);
    for (workers, share) in pools() {
        let (reserved, chances) = (together(workers, share), chances(workers, share));
        let beyond: f64 = chances[reserved + 1..].iter().sum();
        assert!(beyond < 1e-4, "{reserved} of {workers} at {share}");

        let risk = |count: usize| chances.get(count).unwrap_or(&0.0) * count as f64;
        most_left_out = most_left_out.max(risk(reserved + 1));
        if reserved > 0 {
            least_kept = least_kept.min(risk(reserved));
        }
    }
    assert!(most_left_out < least_kept, "{most_left_out} {least_kept}");
}

#[test]
fn another_worker_or_a_higher_share_never_lowers_the_count() {
    for (workers, share) in pools() {
        let count = together(workers, share);
        assert!(together(workers + 1, share) >= count, "{workers} {share}");
        assert!(together(workers, share * 1.1) >= count, "{workers} {share}");
    }
}

#[test]
fn workers_that_never_or_always_peak_leave_nothing_to_chance() {
    assert_eq!([0.0, 1.0].map(|share| together(40, share)), [0, 40]);
    assert_eq!(together(0, 0.5), 0);
}

#[test]
fn the_bound_on_a_share_closes_in_on_it_from_above() {
    for (_, share) in pools() {
        let bounds = [0.0, 1.0, 100.0, 1e12].map(|samples| upper_bound(share, samples));
        assert!(bounds.is_sorted_by(|a, b| a >= b), "{bounds:?}");
        assert!((share..share + 1e-4).contains(&bounds[3]), "{bounds:?}");
    }
}
