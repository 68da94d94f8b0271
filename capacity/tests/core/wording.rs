//! The explanations that `queue:autoscale -vv` prints.

use capacity::report::wording;

use crate::scene::Scene;

fn explained(cores: f64, percent: f64) -> String {
    let mut ceiling = Scene::container(1000.0, 100.0).answer().ceiling;
    (ceiling.cpu.cores, ceiling.cpu.percent) = (cores, percent);
    wording::cpu(&ceiling)
}

#[test]
fn cores_are_printed_to_the_millicore_with_no_trailing_zero() {
    for (cores, shown) in [(2.0, "2"), (0.25, "0.25"), (1.0 / 3.0, "0.333")] {
        let expected = format!("85% of {shown} cores, current usage: 0.2%");
        assert_eq!(explained(cores, 0.25), expected);
    }
}

#[test]
fn a_manager_gets_mb_under_a_gb_and_the_correction_as_a_clause() {
    let mut scene = Scene::container(512.0, 400.0);
    scene.settings.declared[1] = Some(20.0);
    scene.reading.memory.cgroups[0].reclaimable_mb = 10.0;
    let rest = "(cgroup), 20MB/worker; 10MB of used memory can be reclaimed";
    for (is_manager, sizes) in [
        (true, "45MB available of 512MB"),
        (false, "0.0GB available of 0.5GB"),
    ] {
        scene.is_manager = is_manager;
        assert_eq!(wording::memory(&scene.answer()), format!("{sizes} {rest}"));
    }
}
