use capacity::admission::seat::Seat;
use capacity::record::rows::{Class, Label, Workload};
use capacity::record::{File, Record, Table};
use capacity::worker::{Claimant, Ending, Job, Role, Run};

use crate::{file_of, with_record};

const NAMES: u64 = 100_000;
const IN_USE_EVERY: u64 = 100;

fn run_job(now: f64, queue: &str, class: &str, record: &mut File) {
    let role = Role {
        app: 1,
        workload: format!("redis:{queue}"),
        daemon: true,
        managed: true,
    };
    let mut worker = Claimant::new(Seat::default(), role, 30.0);
    let label = Label::default();
    worker.begin(now, &Job { class, label }, record);
    let run = Run {
        peak_mb: 50.0,
        resting_mb: 30.0,
        cpu_seconds: 0.0,
        ending: Ending::Completed,
    };
    worker.finish(now, run, record);
}

#[test]
fn the_tables_stay_bounded_and_keep_what_is_in_use() {
    let parent = tempfile::tempdir().unwrap();
    let bytes = || file_of(parent.path()).metadata().unwrap().len();
    with_record(parent.path(), |record| {
        run_job(1.0, "first", "First", record);
        let bytes_at_first = bytes();
        for name in 0..NAMES {
            let now = 2.0 + name as f64;
            if name % IN_USE_EVERY == 0 {
                run_job(now, "in-use", "InUse", record);
            }
            run_job(now, &format!("q{name}"), &format!("C{name}"), record);
        }

        let (classes, workloads) = (record.all::<Class>(), record.all::<Workload>());
        assert_eq!(classes.len(), Table::Classes.rows());
        assert_eq!(workloads.len(), Table::Workloads.rows());
        assert_eq!((bytes(), record.seats().len()), (bytes_at_first, 1));

        let class = |name| classes.iter().find(|row| row.name.text() == name);
        let workload = |name| workloads.iter().find(|row| row.name.text() == name);
        assert_eq!(class("InUse").unwrap().runs, NAMES / IN_USE_EVERY);
        assert_eq!(workload("redis:in-use").unwrap().runs, NAMES / IN_USE_EVERY);
        assert!(class("First").is_none() && workload("redis:first").is_none());
        record.release_place();
    });
}
