//! The quick formatting of numbers gives what the exact formatter gives.

use capacity::report::wording;
use fastrand::Rng;

use crate::scene::Scene;

fn explained(cores: f64, percent: f64) -> String {
    let mut ceiling = Scene::container(1000.0, 100.0).answer().ceiling;
    (ceiling.cpu.cores, ceiling.cpu.percent) = (cores, percent);
    wording::cpu(&ceiling)
}

#[test]
fn tenths_are_rounded_as_the_exact_formatter_rounds_them() {
    let mut rng = Rng::with_seed(1);
    let ties = (0..20_000).map(|twentieths| f64::from(twentieths) / 20.0);
    let near_ties = ties.flat_map(|tie| [tie.next_down(), tie, tie.next_up()]);
    let any = (0..100_000).flat_map(|_| {
        let magnitude = 10f64.powi(rng.i32(-3..18));
        [rng.f64() * magnitude, f64::from_bits(rng.u64(..))]
    });
    for percent in near_ties.chain(any).chain([f64::INFINITY]) {
        let exact = format!("85% of 2 cores, current usage: {percent:.1}%");
        assert_eq!(explained(2.0, percent), exact, "{percent:e}");
    }
}

#[test]
fn cores_are_printed_to_the_millicore_with_no_trailing_zero() {
    for millicores in 1..20_000 {
        let cores = f64::from(millicores) / 1000.0;
        let exact = format!("85% of {cores} cores, current usage: 0.0%");
        assert_eq!(explained(cores, 0.0), exact);
    }
}
