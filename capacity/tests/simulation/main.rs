//! Pools under the package's formula, under ours, and at the best fixed size in hindsight.
//!
//! `cargo test -p queue-autoscale-capacity --test simulation -- --nocapture` prints the tables.

mod container;
mod manager;
mod trial;
mod workload;

use manager::Policy;
use trial::{Outcome, SEEDS, Start, Trial};
use workload::Workload::{self, *};

const LIMITS_MB: [f64; 3] = [1024.0, 4096.0, 32768.0];
const SAFE: [Workload; 8] = [
    Steady, Sawtooth, Child, Rare, Batches, TwoQueues, OftenIdle, OomGroup,
];

fn trials(workload: Workload) -> [Trial; 3] {
    LIMITS_MB.map(|limit_mb| Trial { workload, limit_mb })
}

fn percent(outcome: Outcome, of: Outcome) -> f64 {
    100.0 * outcome.jobs as f64 / of.jobs as f64
}

#[test]
fn a_pool_that_has_seen_its_worst_is_never_killed_and_keeps_up_with_the_best_fixed_pool() {
    let mut table = String::from(
        "| Warm start | GB | Fixed size | Fixed jobs | Formula jobs | kills | Our jobs | kills |\n",
    );
    let mut failures = Vec::new();
    for workload in SAFE {
        let cells = trials(workload).map(|trial| {
            let (size, fixed) = trial.best_fixed();
            let [formula, ours] =
                [Policy::Formula, Policy::Ours].map(|policy| trial.scaled(policy, Start::Warm));
            table += &format!(
                "| {workload:?} | {} | {size} | {} | {:.0}% | {} | {:.0}% | {} |\n",
                trial.limit_mb / 1024.0,
                fixed.jobs,
                percent(formula, fixed),
                formula.kills,
                percent(ours, fixed),
                ours.kills,
            );
            (percent(ours, fixed), ours.kills)
        });
        // Each limit counts the same, or 32 GB would decide alone.
        let mean = cells.iter().map(|cell| cell.0).sum::<f64>() / cells.len() as f64;
        if mean < 85.0 || cells.iter().any(|cell| cell.1 > 0) {
            failures.push(workload);
        }
    }
    println!("{table}");
    assert_eq!(failures, []);
}

#[test]
fn a_cold_start_is_killed_ten_times_less_than_under_the_formula() {
    let cells = cold_table(&SAFE);
    // The oom.group case alone would meet the target, so the rest must meet it without.
    for cells in [&cells[..], &cells[..cells.len() - 1]] {
        let [formula, ours] =
            [0, 1].map(|policy| cells.iter().map(|cell| cell[policy].kills).sum::<u64>());
        assert!(ours * 10 <= formula, "{ours} kills against {formula}");
    }
}

#[test]
fn what_no_ceiling_can_make_safe_does_not_become_a_loop_of_kills_and_refills() {
    let one_full_pool_each =
        LIMITS_MB.iter().sum::<f64>() / Steady.worker_mb() * SEEDS.count() as f64;
    for [_, ours] in cold_table(&[Leak, Neighbour]) {
        assert!((ours.kills as f64) < one_full_pool_each, "{ours:?}");
    }
}

/// The formula's outcome and ours, for each workload over all the limits.
fn cold_table(workloads: &[Workload]) -> Vec<[Outcome; 2]> {
    let mut table = String::from("| Cold start | Formula jobs | kills | Our jobs | kills |\n");
    let row = |&workload: &Workload| {
        let [formula, ours]: [Outcome; 2] = [Policy::Formula, Policy::Ours].map(|policy| {
            trials(workload)
                .map(|trial| trial.scaled(policy, Start::Cold))
                .into_iter()
                .sum()
        });
        table += &format!(
            "| {workload:?} | {} | {} | {} | {} |\n",
            formula.jobs, formula.kills, ours.jobs, ours.kills
        );
        [formula, ours]
    };
    let cells = workloads.iter().map(row).collect();
    println!("{table}");
    cells
}
