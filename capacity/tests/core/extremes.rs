//! No number that PHP can pass panics, overflows or admits a worker that does not fit.
//!
//! A first worker is admitted if its idle size fits, whatever its jobs and the CPU need.

use capacity::report::wording;
use capacity::settings::LIMIT_KEYS;
use capacity::sizing::estimate::MIN_MB;
use fastrand::Rng;

use crate::scene::{Scene, WORKLOADS, each_scene};

const WHOLE: [i64; 6] = [i64::MIN, i64::MIN + 1, -1, 0, i64::MAX - 1, i64::MAX];
const REAL: [f64; 12] = [
    f64::NAN,
    f64::INFINITY,
    f64::NEG_INFINITY,
    f64::MAX,
    f64::MIN,
    f64::MIN_POSITIVE,
    i64::MAX as f64,
    i64::MIN as f64,
    -1.0,
    -0.0,
    0.0,
    0.5,
];

fn spoil_an_argument(scene: &mut Scene, rng: &mut Rng) {
    let (whole, real) = (rng.choice(WHOLE).unwrap(), rng.choice(REAL).unwrap());
    let (request, workload) = (&mut scene.request, WORKLOADS[rng.usize(..2)]);
    match rng.u8(..11) {
        0 => (request.current, request.host_workers) = (whole, Some(whole)),
        1 => request.host_workers = Some(whole.max(request.current)),
        2 => request.estimate.memory.value = real,
        3 => request.estimate.cpu.value = real,
        4 => *scene.settings.key(rng.choice(LIMIT_KEYS).unwrap()) = Some(real),
        5 => scene.settings.declared[rng.usize(..2)] = Some(real),
        6 => scene.resolver.measure_memory(workload, real, whole),
        7 => scene.resolver.measure_cpu(workload, real, whole),
        8 => (scene.resolver).observe_peaks([(workload.to_owned(), vec![real, 64.0, real])]),
        9 => scene.settling = Some(vec![(1, real), (u32::MAX, real)]),
        _ => scene.resolves = true,
    }
}

/// An application's tests can fake the reading itself.
fn spoil_the_reading(scene: &mut Scene, rng: &mut Rng) {
    let (reading, real) = (&mut scene.reading, rng.choice(REAL).unwrap());
    let memory = &mut reading.memory;
    let mut limits = memory.cgroups.iter_mut().chain(&mut memory.host);
    match rng.u8(..6) {
        0 => limits.next().unwrap().limit_mb = real,
        1 => limits.next().unwrap().used_mb = real,
        2 => memory.own_mb = Some(real),
        3 => reading.cores.count = real,
        4 => scene.cpu_percent = real,
        _ => reading.oom_kills = rng.choice(WHOLE),
    }
}

#[test]
fn no_argument_or_setting_admits_a_worker_that_does_not_fit() {
    let (mut grown, mut first) = (0, 0);
    each_scene(|seed, mut scene, rng| {
        for _ in 0..rng.u8(..6) {
            spoil_an_argument(&mut scene, rng);
        }
        let answer = scene.answer();
        let capacity = answer.ceiling;
        assert!(capacity.workers >= 0, "seed {seed}: {capacity:?}");
        let added = capacity.workers - scene.request.current.max(0);
        if added <= 0 {
            return;
        }

        let memory = &scene.reading.memory;
        let free = memory.cgroups.iter().chain(&memory.host);
        let free_mb = free
            .map(|limit| limit.limit_mb - limit.used_mb)
            .fold(f64::MAX, f64::min);
        let each_mb = if capacity.rule.is_some() {
            first += 1;
            assert_eq!(added, 1, "seed {seed}");
            // Only an estimate that names no workload can be below the resolver's minimum.
            assert!(answer.cost.idle_mb >= MIN_MB || scene.request.workload.is_none());
            answer.cost.idle_mb
        } else {
            grown += 1;
            let cores = added as f64 * capacity.cpu.per_worker.value;
            assert!(
                cores <= capacity.cpu.spare_cores,
                "seed {seed}: {capacity:?}"
            );
            capacity.memory.per_worker.value
        };
        let fits = each_mb >= 1.0 && added as f64 * each_mb <= free_mb;
        assert!(fits, "seed {seed}: {free_mb} MB free, {capacity:?}");
    });
    assert!(grown > 1000 && first > 100, "{grown} and {first}");
}

#[test]
fn no_reading_panics_or_gives_a_negative_ceiling() {
    each_scene(|seed, mut scene, rng| {
        for _ in 0..rng.u8(1..4) {
            spoil_an_argument(&mut scene, rng);
            spoil_the_reading(&mut scene, rng);
        }
        let answer = scene.answer();
        let capacity = answer.ceiling;

        assert!(capacity.workers >= 0, "seed {seed}: {capacity:?}");
        assert!(wording::cpu(&capacity).contains(" cores"));
        assert!(wording::memory(&answer).contains("MB/worker"));
    });
}
