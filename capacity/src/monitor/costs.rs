//! What one worker costs, from the settings, the resolver and the pool together.

use super::Context;
use super::warnings::Warnings;
use crate::report::findings::Finding;
use crate::settings::{self, Config, Declared, Limits};
use crate::sizing::calculator::{self, Request};
use crate::sizing::estimate::{Estimate, Origin};
use crate::sizing::pool::Pool;

pub fn resolve(
    context: &Context<impl Config>,
    workload: &str,
    queue: &[u8],
    limits: &Limits,
    pool: &Pool,
    warnings: &mut Warnings,
) -> Estimate {
    let mut ignored = Vec::new();
    let declared = Declared::read(context.config, queue, &mut ignored);
    let resolved = context.resolver.resolve(workload, declared, limits, pool);
    warnings.extend(ignored.iter().map(Finding::ignored));
    let (mb, cores) = (resolved.set_aside_mb, resolved.set_aside_cores);
    warnings.extend(mb.map(|mb| Finding::memory_set_aside(workload, mb)));
    warnings.extend(cores.map(|cores| Finding::cpu_set_aside(workload, cores)));
    resolved.estimate
}

/// What a calculation for `workload` would charge for each worker.
pub fn estimate(
    context: &Context<impl Config>,
    workload: &str,
    limits: &Limits,
    pool: &Pool,
    warnings: &mut Warnings,
) -> Estimate {
    let queue = workload
        .split_once(':')
        .map_or(workload, |(_, queue)| queue);
    let resolved = resolve(context, workload, queue.as_bytes(), limits, pool, warnings);
    let request = Request {
        workload: Some(workload),
        manager: context.manager,
        ..Request::new(0, resolved)
    };
    calculator::cost(&request, pool)
}

/// The package's own `ResourceEstimate::globalDefault()` reads `1Gi` as 1 MB, or not at all.
pub fn reread_defaults(estimate: &mut Estimate, config: &impl Config, limits: &Limits) {
    let defaults = [
        (
            &mut estimate.memory,
            "worker_memory_mb_estimate",
            limits.worker_mb,
        ),
        (
            &mut estimate.cpu,
            "worker_cpu_core_estimate",
            limits.worker_cores,
        ),
    ];
    for (figure, key, value) in defaults {
        if figure.origin == Origin::Default && settings::is_worded(&config.limit(key)) {
            figure.value = value;
        }
    }
}
