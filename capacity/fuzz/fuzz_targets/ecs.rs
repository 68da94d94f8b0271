//! The reply of the ECS task metadata endpoint.
#![no_main]

use capacity::host::ecs::Task;

libfuzzer_sys::fuzz_target!(|reply: &[u8]| {
    let Ok(task) = Task::parse(reply) else {
        return;
    };
    let known = task.limits(|| Some("own".to_owned()));
    let unknown = task.limits(|| None);
    assert_eq!(known.vcpus, unknown.vcpus);
    assert_eq!(known.memory_mb.is_some(), unknown.memory_mb.is_some());
    assert_eq!(unknown.overlap, None);
    if let Some(overlap) = known.overlap {
        assert_eq!(known.memory_mb, Some(overlap.task_mb));
    }
    let figures = [known.memory_mb, unknown.memory_mb, known.vcpus];
    for figure in figures.into_iter().flatten() {
        assert!(figure.is_finite() && figure > 0.0);
    }
});
