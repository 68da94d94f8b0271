//! What a manager adds to the package's formulas. 85% of each container's 2000 MB is 1700.

use capacity::admission::seat::{Seat, State};
use capacity::host::workers::Listing;
use capacity::manager::cost::Costs;
use capacity::manager::cycle::Request;
use capacity::manager::pool::Pool;
use capacity::manager::sample::{Parent, Reports, Sample};
use capacity::reading::Tasks;
use capacity::report::wording;
use capacity::settings::Limits;
use capacity::sizing::ceiling::{Bound, Rule};
use capacity::sizing::estimate::Origin;

use crate::scene::{APP, NOW, Scene, WORKLOADS, key, worker};

const MAIL: &str = WORKLOADS[0];
const VIDEO: &str = WORKLOADS[1];

fn cost_mb(scene: &Scene) -> f64 {
    scene.answer().cost.estimate.memory.value
}

#[test]
fn reports_price_a_worker_unless_one_of_its_workload_fails_to_report() {
    let mut scene = Scene::container(2000.0, 200.0);
    scene.resolver.measure_memory(MAIL, 900.0, 50);
    scene.resolver.measure_cpu(MAIL, 1.0, 50);
    scene.learn(MAIL, 40.0, 20.0);
    scene.seat(MAIL, State::Idle, 0.0);
    let estimate = scene.answer().cost.estimate;
    assert_eq!((estimate.memory.value, estimate.cpu.value), (60.0, 0.25));
    assert_eq!(estimate.memory.origin, Origin::Measured);

    scene.silent(worker(1, VIDEO, 70.0));
    assert_eq!(cost_mb(&scene), 60.0);
    scene.silent(worker(2, MAIL, 70.0));
    assert_eq!(cost_mb(&scene), 900.0);
}

#[test]
fn before_its_first_job_a_workload_costs_what_is_declared_or_else_is_unseen() {
    let mut scene = Scene::container(2000.0, 200.0);
    assert_eq!(cost_mb(&scene), 512.0);
    scene.seat(VIDEO, State::Idle, 0.0);
    assert_eq!(
        (cost_mb(&scene), scene.answer().cost.idle_mb),
        (512.0, 40.0)
    );
    scene.sample.workloads.entry(key(MAIL)).or_default().idle_mb = 55.0;
    assert_eq!(
        (cost_mb(&scene), scene.answer().cost.idle_mb),
        (512.0, 55.0)
    );
    scene.settings.declared[1] = Some(300.0);
    assert_eq!(cost_mb(&scene), 300.0);
}

#[test]
fn a_heartbeat_pays_the_typical_workers_cost() {
    let mut scene = Scene::container(2000.0, 200.0);
    (scene.settings.clustered, scene.request.workload) = (true, None);
    assert_eq!(cost_mb(&scene), 128.0);

    scene.learn(MAIL, 40.0, 20.0);
    scene.learn(VIDEO, 40.0, 500.0);
    for workload in [MAIL, MAIL, VIDEO] {
        scene.seat(workload, State::Idle, 0.0);
    }
    assert_eq!(cost_mb(&scene), 60.0);
}

#[test]
fn a_host_that_has_lost_its_workers_keeps_their_cost_for_its_heartbeat() {
    let mut scene = Scene::container(2000.0, 200.0);
    scene.learn(VIDEO, 40.0, 300.0);
    let empty = scene.sample.clone();
    scene.seat(VIDEO, State::Idle, 0.0);
    let busy = Pool::new(NOW, scene.sample, 30, &Pool::default());
    let costs = Costs {
        config: &scene.settings,
        limits: &Limits::default(),
        resolver: &scene.resolver,
        pool: &Pool::new(NOW + 5.0, empty, 30, &busy),
        host_mb: None,
    };

    assert_eq!(costs.of_any().memory.value, 340.0);
}

#[test]
fn claims_count_against_the_limit_until_they_are_taken() {
    let under_the_margin_mb = 2000.0 - 60.0 - 700.0;
    let mut scene = Scene::container(2000.0, 700.0);
    scene.seat(MAIL, State::Running, 400.0).growth_mb = 100.0;
    scene.seat(MAIL, State::Popping, 500.0);
    scene.seat(MAIL, State::Booting, 40.0);
    let memory = scene.answer().ceiling.memory;

    assert_eq!(memory.headroom_mb, under_the_margin_mb - 300.0 - 40.0);
    assert_eq!(
        (memory.reserve_mb, memory.charges.settling_mb),
        (100.0, 0.0)
    );
}

#[test]
fn memory_that_a_job_freed_a_moment_ago_is_still_its_own() {
    let mut scene = Scene::container(2000.0, 700.0);
    scene.seat(MAIL, State::Running, 600.0).growth_mb = 600.0;
    scene.sample.capacity_mb = Some(2000.0 - 60.0 - 660.0);

    assert_eq!(scene.answer().ceiling.memory.charges.claims_mb, 600.0);
}

#[test]
fn a_worker_that_boots_with_no_size_to_claim_is_unseen() {
    let mut scene = Scene::container(2000.0, 200.0);
    scene.seat(MAIL, State::Booting, 0.0);

    assert_eq!(scene.answer().ceiling.memory.charges.settling_mb, 512.0);
}

#[test]
fn the_host_keeps_room_for_one_heaviest_claim() {
    let under_the_margin_mb = 2000.0 - 60.0 - 700.0;
    let mut scene = Scene::container(2000.0, 700.0);
    for (workload, job_mb) in [(MAIL, 500.0), (VIDEO, 600.0)] {
        scene.learn(workload, 40.0, job_mb);
        scene.seat(workload, State::Idle, 0.0);
    }
    let headroom_mb = |scene: &Scene| scene.answer().ceiling.memory.headroom_mb;
    assert_eq!(headroom_mb(&scene), under_the_margin_mb - 600.0);

    scene.learn(VIDEO, 40.0, 5000.0);
    assert_eq!(headroom_mb(&scene), under_the_margin_mb - 1000.0);
    scene.seat(MAIL, State::Running, 500.0).growth_mb = 500.0;
    assert_eq!(headroom_mb(&scene), under_the_margin_mb - 500.0);
}

#[test]
fn a_workload_does_not_grow_while_its_workers_wait_nor_a_heartbeat_while_any_do() {
    let mut scene = Scene::container(2000.0, 200.0);
    scene.seat(MAIL, State::Idle, 0.0);
    for _ in 0..3 {
        scene.seat(VIDEO, State::Waiting, 300.0);
    }
    assert!(scene.answer().ceiling.workers > 4);
    for workload in [Some(VIDEO), None] {
        scene.request.workload = workload;
        let answer = scene.answer();
        assert_eq!(
            (answer.ceiling.workers, answer.ceiling.bound),
            (4, Bound::Waiting)
        );
        assert!(wording::memory(&answer).ends_with("; 3 workers wait for memory"));
    }
}

#[test]
fn spare_workers_that_left_are_replaced_only_once_the_jobs_are_far_lighter() {
    let mut scene = Scene::container(4000.0, 200.0);
    scene.learn(MAIL, 40.0, 300.0).shrink_to(NOW, 3);
    scene.seat(MAIL, State::Idle, 0.0);
    let ceiling = scene.answer().ceiling;
    assert_eq!((ceiling.workers, ceiling.bound), (3, Bound::Spare));

    (0..8).for_each(|_| _ = scene.learn(MAIL, 40.0, 1.0));
    assert_eq!(scene.answer().ceiling.bound, Bound::Memory);
}

#[test]
fn workers_spawned_since_the_reading_cost_what_they_were_admitted_at() {
    let mut scene = Scene::container(2000.0, 200.0);
    scene.learn(MAIL, 40.0, 20.0);
    scene.learn(VIDEO, 40.0, 260.0);
    let ask = |workload, current| Request {
        workload: Some(workload),
        current,
        ..scene.request
    };
    let answers = scene.in_one_cycle(&[ask(VIDEO, 0), ask(MAIL, 2), ask(VIDEO, 5)]);
    let headroom = answers.iter().map(|it| it.ceiling.memory.headroom_mb);

    assert_eq!(Vec::from_iter(headroom), [1500.0, 900.0, 720.0]);
}

#[test]
fn spare_tasks_bound_the_pool_and_even_a_first_worker() {
    let mut scene = Scene::container(2000.0, 200.0);
    scene.learn(MAIL, 40.0, 20.0);
    for (count, workers) in [(7, 3), (1, 0), (-5, 0)] {
        let source = "pids.max".into();
        scene.reading.spare_tasks = Some(Tasks { count, source });
        let ceiling = scene.answer().ceiling;
        assert_eq!((ceiling.workers, ceiling.bound), (workers, Bound::Tasks));
    }
}

#[test]
fn an_empty_queue_gets_one_worker_past_the_cpu_and_a_hold_and_keeps_it() {
    let mut scene = Scene::container(2000.0, 1900.0);
    scene.learn(MAIL, 40.0, 500.0);
    scene.seat(VIDEO, State::Idle, 0.0);
    scene.seat(VIDEO, State::Running, 50.0);
    (scene.cpu_percent, scene.request.hold) = (100.0, Some(2));
    let ceiling = scene.answer().ceiling;
    assert_eq!((ceiling.workers, ceiling.rule), (3, Some(Rule::EmptyQueue)));

    let mut claimed = scene.clone();
    claimed.seat(VIDEO, State::Running, 11.0);
    assert_eq!(claimed.answer().ceiling.rule, None);

    scene.seat(MAIL, State::Idle, 0.0);
    for workload in WORKLOADS {
        scene.request.workload = Some(workload);
        assert_eq!(scene.answer().ceiling.workers, 3);
    }
}

#[test]
fn when_the_cpu_is_the_cause_memory_keeps_its_own_figure() {
    let mut scene = Scene::container(2000.0, 200.0);
    scene.learn(MAIL, 40.0, 60.0);
    scene.cpu_percent = 100.0;
    let answer = scene.answer();

    assert_eq!(
        (answer.ceiling.workers, answer.ceiling.memory.workers),
        (1, 15)
    );
    assert!(wording::reason(&answer).ends_with("100.0%; an empty pool admits one worker"));
    assert_eq!(
        wording::memory(&answer),
        "1.5GB available of 2.0GB (cgroup), 100MB/worker"
    );
}

#[test]
fn seats_are_ours_or_our_neighbours_or_of_other_memory() {
    let seat = |pid, parent, cgroup, pool| Seat {
        app: APP,
        state: State::Idle,
        pid,
        parent,
        cgroup,
        pool,
        ..Seat::default()
    };
    let reports = Reports {
        seats: vec![
            seat(20, 10, 1, 5),
            seat(21, 19, 1, 5),
            seat(22, 3, 1, 6),
            seat(23, 3, 2, 5),
            seat(24, 10, 3, 7),
        ],
        ..Reports::default()
    };
    let manager = Parent {
        pid: 10,
        cgroup: 1,
        app: None,
    };
    let listing = Listing {
        reporting: vec![20, 21],
        ..Listing::default()
    };
    let sample = Sample::below(manager, reports, listing);
    let pids = |seats: &[Seat]| Vec::from_iter(seats.iter().map(|seat| seat.pid));

    assert_eq!(
        [pids(&sample.seats), pids(&sample.neighbours)],
        [[20, 21], [22, 23]]
    );
    assert_eq!((sample.app, sample.wrapped), (Some(APP), 1));
}
