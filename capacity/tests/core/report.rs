//! Findings and `--forget`, on rows that would take real workers minutes to make.

use capacity::admission::seat::State;
use capacity::manager::forget::forget;
use capacity::manager::pool::Pool;
use capacity::record::rows::{Class, Workload};
use capacity::record::{self, Access, Name, Record};
use capacity::report::explain::Workers;
use capacity::report::findings;

use crate::root::Root;
use crate::scene::{APP, NOW, Scene, WORKLOADS, key};

#[test]
fn a_queue_that_has_waited_a_minute_needs_action() {
    let mut scene = Scene::container(2000.0, 200.0);
    for (workload, seconds) in WORKLOADS.into_iter().zip([59.0, 75.0]) {
        scene.learn(workload, 40.0, 900.0).name = Name::new(workload);
        scene.seat(workload, State::Waiting, 900.0).since = NOW - seconds;
    }
    let workers = Workers::of(&Pool::new(NOW, scene.sample, 30, &Pool::default()), NOW);
    let found = findings::of_waits(&workers);

    assert_eq!(found.len(), 1);
    assert!(found[0].urgent && found[0].message.starts_with("redis:video has waited 75 s"));
}

#[test]
fn forgetting_refuses_a_short_name_of_two_classes_and_frees_the_queues_claim() {
    let root = Root::new();
    let mut workload = *Scene::container(0.0, 0.0).learn(WORKLOADS[0], 40.0, 900.0);
    (workload.app, workload.entry.key) = (APP, key(WORKLOADS[0]));
    let names = [
        (APP, r"App\Jobs\Export"),
        (APP, r"Shop\Export"),
        (APP + 1, r"Other\Export"),
    ];
    let write = |file: &mut record::File| {
        file.put(&workload);
        for ((app, name), key) in names.into_iter().zip(1..) {
            let mut class = Class::default();
            (class.app, class.name, class.entry.key) = (app, Name::new(name), key);
            file.put(&class);
        }
    };
    record::transact(root.path(), Access::Create, write).unwrap();
    let forgotten = |name| forget(root.path(), APP, name).map_err(|refusal| refusal.to_string());

    let refusal = r"Export could be any of App\Jobs\Export, Shop\Export. Give the whole name.";
    assert_eq!(forgotten("Export").unwrap_err(), refusal);
    assert_eq!(forgotten(r"Jobs\Export").unwrap(), r"App\Jobs\Export");
    assert_eq!(forgotten("Export").unwrap(), r"Shop\Export");
    let read = |file: &mut record::File| file.get::<Workload>(workload.entry.key);
    let (row, _) = record::transact(root.path(), Access::Existing, read).unwrap();
    assert_eq!(row.unwrap().heaviest(NOW), None);
}
