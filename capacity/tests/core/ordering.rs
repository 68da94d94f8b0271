//! Less room, or a larger estimate, never allows more workers.

use crate::scene::{Scene, add_usage, between, each_scene};

/// `worsen` is given a factor above one. It must also matter in some of the scenes.
fn never_allows_more(worsen: impl Fn(&mut Scene, f64)) {
    let (mut more, mut fewer) = (Vec::new(), 0);
    each_scene(|seed, mut scene, rng| {
        let before = scene.answer().ceiling;
        worsen(&mut scene, 1.0 + between(rng, 0.001, 4.0));
        let after = scene.answer().ceiling;
        fewer += usize::from(after.workers < before.workers);
        // An unseen worker, a claim and the margin are priced by the limit. That frees some room
        // in a wider scope, which shows where that scope is the tighter.
        let wider_binds = after.memory.limit_mb < before.memory.limit_mb
            && (before.memory.capped_by.is_some() || before.memory.reserve_mb > 0.0);
        if after.workers > before.workers && !wider_binds {
            more.push((seed, before, after));
        }
    });
    assert!(more.is_empty(), "{} scenes, as {:?}", more.len(), more[0]);
    assert!(fewer > 100, "it mattered in only {fewer} scenes");
}

fn shrink(setting: &mut Option<f64>, factor: f64) {
    *setting = setting.map(|value| value / factor);
}

#[test]
fn more_memory_in_use_never_allows_more() {
    never_allows_more(|scene, factor| add_usage(&mut scene.reading, (factor - 1.0) * 500.0));
}

#[test]
fn a_hungrier_neighbour_never_allows_more() {
    never_allows_more(|scene, factor| {
        scene.reading.memory.host.as_mut().unwrap().used_mb *= factor;
    });
}

#[test]
fn a_lower_cgroup_limit_never_allows_more() {
    never_allows_more(|scene, factor| {
        for limit in &mut scene.reading.memory.cgroups {
            limit.limit_mb /= factor;
        }
    });
}

#[test]
fn a_lower_configured_limit_never_allows_more() {
    never_allows_more(|scene, factor| shrink(scene.settings.key("memory_limit_mb"), factor));
}

#[test]
fn a_lower_percentage_never_allows_more() {
    for key in ["max_memory_percent", "max_cpu_percent"] {
        never_allows_more(|scene, factor| shrink(scene.settings.key(key), factor));
    }
}

#[test]
fn fewer_cores_never_allow_more() {
    never_allows_more(|scene, factor| scene.reading.cores.count /= factor);
}

#[test]
fn a_busier_cpu_never_allows_more() {
    never_allows_more(|scene, factor| {
        scene.cpu_percent = (scene.cpu_percent * factor).min(100.0);
    });
}

#[test]
fn a_larger_cpu_estimate_never_allows_more() {
    never_allows_more(|scene, factor| scene.request.estimate.cpu.value *= factor);
}

#[test]
fn a_larger_memory_estimate_never_allows_more() {
    never_allows_more(|scene, factor| scene.request.estimate.memory.value *= factor);
}

#[test]
fn no_charge_or_wait_takes_the_ceiling_below_the_current_workers() {
    let mut stopped_by_reserve = 0;
    each_scene(|seed, scene, _| {
        let (capacity, current) = (scene.answer().ceiling, scene.request.current);
        assert!(capacity.workers >= current, "seed {seed}: {capacity:?}");
        let memory = capacity.memory;
        stopped_by_reserve += usize::from(memory.reserve_mb > 0.0 && memory.headroom_mb == 0.0);
    });
    assert!(stopped_by_reserve > 100);
}
