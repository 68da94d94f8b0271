//! Pools under the package's formula, under the extension, and at the best fixed size in hindsight.
//!
//! `cargo test -p queue-autoscale-capacity --test simulation -- --nocapture` prints the table.
//! `SIMULATE=Rare,Leak` keeps it to those workloads.

mod container;
mod manager;
mod record;
mod trial;
mod worker;
mod workload;

use std::sync::{LazyLock, Mutex};

use container::Outcome;
use manager::Policy;
use trial::{SECONDS, Trial};
use workload::Workload::{self, *};

/// Each limit with its seeds. A large pool averages over its own workers.
const LIMITS_MB: [(f64, u64); 3] = [(1024.0, 20), (4096.0, 5), (32768.0, 1)];

/// Sizes that follow the input, and memory that is no job's, can be killed however well they are measured.
const UNFORESEEABLE: [Workload; 4] = [Tmpfs, LogNormal, GrowingExport, SuddenNeighbour];

struct Cell {
    trial: Trial,
    fixed_size: usize,
    fixed_jobs: u64,
    formula: Vec<Outcome>,
    ours: Vec<Outcome>,
}

impl Cell {
    fn new(trial: Trial) -> Self {
        let (fixed_size, fixed_jobs) = trial.best_fixed();
        Self {
            trial,
            fixed_size,
            fixed_jobs,
            formula: trial.scaled(Policy::Formula),
            ours: trial.scaled(Policy::Ours),
        }
    }

    fn share(&self, runs: &[Outcome]) -> f64 {
        total(runs, |run| run.jobs.iter().sum()) as f64 / self.fixed_jobs as f64
    }
}

fn total(runs: &[Outcome], figure: impl Fn(&Outcome) -> u64) -> u64 {
    runs.iter().map(figure).sum()
}

fn kills(runs: &[Outcome]) -> u64 {
    total(runs, |run| run.kills)
}

static CELLS: LazyLock<Vec<Cell>> = LazyLock::new(|| {
    let only = std::env::var("SIMULATE").ok();
    let is_wanted = |workload: &Workload| {
        only.as_ref()
            .is_none_or(|only| only.split(',').any(|name| name == format!("{workload:?}")))
    };
    let trials = workload::ALL
        .into_iter()
        .filter(is_wanted)
        .flat_map(|workload| {
            LIMITS_MB.map(|(limit_mb, seeds)| Trial {
                workload,
                limit_mb,
                seeds,
            })
        });
    let (trials, cells) = (Mutex::new(trials.enumerate()), Mutex::new(Vec::new()));
    let next = || trials.lock().unwrap().next();
    std::thread::scope(|scope| {
        for _ in 0..std::thread::available_parallelism().unwrap().get() {
            scope.spawn(|| {
                while let Some((place, trial)) = next() {
                    let cell = Cell::new(trial);
                    cells.lock().unwrap().push((place, cell));
                }
            });
        }
    });
    let mut cells = cells.into_inner().unwrap();
    cells.sort_by_key(|&(place, _)| place);
    let cells = Vec::from_iter(cells.into_iter().map(|(_, cell)| cell));
    print_table(&cells);
    cells
});

fn print_table(cells: &[Cell]) {
    println!(
        "| Workload | Fixed size | Formula: jobs % | Formula: kills | Jobs % | Kills | Exits an hour |"
    );
    for row in cells.chunks(LIMITS_MB.len()) {
        let column = |figure: &dyn Fn(&Cell) -> f64| {
            Vec::from_iter(row.iter().map(|cell| format!("{:.0}", figure(cell)))).join(" / ")
        };
        let hours = |cell: &Cell| cell.trial.seeds as f64 * SECONDS / 3600.0;
        let columns = [
            column(&|cell| cell.fixed_size as f64),
            column(&|cell| 100.0 * cell.share(&cell.formula)),
            column(&|cell| kills(&cell.formula) as f64),
            column(&|cell| 100.0 * cell.share(&cell.ours)),
            column(&|cell| kills(&cell.ours) as f64),
            column(&|cell| (total(&cell.ours, |run| run.exits) as f64 / hours(cell)).ceil()),
        ];
        println!("| {:?} | {} |", row[0].trial.workload, columns.join(" | "));
    }
}

/// Each cell is judged by itself. The cells that `docs/results.md` reports as misses must be the only ones.
fn assert_each_but(misses: &[(Workload, f64)], holds: impl Fn(&Cell) -> bool) {
    let name = |cell: &Cell| (cell.trial.workload, cell.trial.limit_mb);
    let expected = CELLS.iter().map(name).filter(|cell| misses.contains(cell));
    let failed = CELLS.iter().filter(|cell| !holds(cell)).map(name);
    assert!(!CELLS.is_empty(), "SIMULATE names no workload");
    assert_eq!(Vec::from_iter(failed), Vec::from_iter(expected));
}

fn assert_each(holds: impl Fn(&Cell) -> bool) {
    assert_each_but(&[], holds);
}

#[test]
fn a_class_of_one_size_is_killed_only_at_first_sight_and_in_one_round() {
    assert_each(|cell| {
        let holds =
            |run: &Outcome| run.kills == run.first_sight_kills && run.first_sight_rounds <= 1;
        UNFORESEEABLE.contains(&cell.trial.workload) || cell.ours.iter().all(holds)
    });
}

#[test]
fn no_cell_has_more_kills_than_the_formula() {
    // The formula prices a 56 MB worker at 128, so it has a worker or two fewer when the room vanishes.
    let mut misses = Vec::from(LIMITS_MB.map(|(limit_mb, _)| (SuddenNeighbour, limit_mb)));
    // Nothing claims tmpfs, and the first wave of workers is larger than the formula's.
    misses.push((Tmpfs, 4096.0));
    assert_each_but(&misses, |cell| kills(&cell.ours) <= kills(&cell.formula));
}

#[test]
fn a_leak_and_a_slowly_growing_neighbour_kill_nothing() {
    assert_each(|cell| {
        ![Leak, SlowNeighbour].contains(&cell.trial.workload) || kills(&cell.ours) == 0
    });
}

#[test]
fn each_cell_has_three_quarters_of_the_fixed_pools_jobs() {
    // A job claims its peak from its start. A large fixed pool gains from peaks that fall apart.
    assert_each_but(&[(LatePeak, 32768.0)], |cell| {
        cell.fixed_jobs > 0 && cell.share(&cell.ours) >= 0.75
    });
}

#[test]
fn every_queue_is_served() {
    assert_each(|cell| cell.ours.iter().all(|run| !run.jobs.contains(&0)));
}

#[test]
fn no_worker_leaves_on_steady_work() {
    let steady = [Steady, Sawtooth, Child, OomGroup];
    assert_each(|cell| {
        !steady.contains(&cell.trial.workload) || total(&cell.ours, |run| run.exits) == 0
    });
}

#[test]
fn uneven_work_gets_far_more_jobs_than_from_the_best_fixed_pool() {
    let uneven = CELLS
        .iter()
        .filter(|cell| [Rare, Mixed, Batches, Bursts].contains(&cell.trial.workload));
    let logs = Vec::from_iter(uneven.map(|cell| cell.share(&cell.ours).ln()));
    let mean = (logs.iter().sum::<f64>() / logs.len() as f64).exp();
    println!("Geometric mean on uneven work: {mean:.2}");
    assert!(mean >= 1.7, "{mean:.2}");
}
