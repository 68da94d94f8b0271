//! The ceiling on a host's workers: the lower of what its CPU and its memory allow.
//!
//! The order of the floating-point operations decides results at the edges, and is the package's.

mod figures;

use rustc_hash::FxHashMap;

pub use figures::{ByCpu, ByMemory, Capacity, Factor, Request};

use super::cpu_load::{ASSUMED_PERCENT, CpuLoad};
use super::estimate::{Estimate, Figure, MIN_CORES, Origin};
use super::pool::{Pool, Profile, Settling};
use super::scopes::Scopes;
use super::start::{Rule, Situation};
use crate::reading::{Pid, Reading};
use crate::settings::Limits;

/// How long a reading serves.
pub const CACHE_SECONDS: f64 = 4.0;

/// The ceiling when nothing can be read.
pub const BLIND_WORKERS: i64 = 5;

#[derive(Clone, Debug, Default)]
pub struct Calculator {
    reading: Option<Reading>,
    load: CpuLoad,
    refreshed_at: Option<f64>,
    /// What each worker on the caller's settling list held when usage was read.
    resident_mb: FxHashMap<Pid, f64>,
}

impl Calculator {
    pub fn reading(&self) -> Option<&Reading> {
        self.reading.as_ref()
    }

    pub fn cpu_percent(&self) -> Option<f64> {
        self.load.percent()
    }

    pub fn is_stale(&self, now: f64) -> bool {
        self.refreshed_at
            .is_none_or(|then| now - then >= CACHE_SECONDS)
    }

    pub fn invalidate(&mut self) {
        self.refreshed_at = None;
    }

    /// Takes in a reading, or the lack of one. The cache is stale until [`Self::finish_refresh`].
    pub fn begin_refresh(&mut self, now: f64, reading: Option<Reading>) {
        match &reading {
            None => self.load.forget_percent(),
            Some(new) => {
                // Another source has other counters.
                if self
                    .reading
                    .as_ref()
                    .is_some_and(|old| old.cores.source != new.cores.source)
                {
                    self.load.forget_baseline();
                }
                if let Some(sample) = new.cpu {
                    self.load.observe(now, sample, new.cores.count);
                }
            }
        }
        (self.reading, self.refreshed_at) = (reading, None);
    }

    pub fn finish_refresh(&mut self, now: f64, resident_mb: impl IntoIterator<Item = (Pid, f64)>) {
        self.resident_mb.clear();
        self.resident_mb
            .extend(resident_mb.into_iter().filter(|(_, mb)| mb.is_finite()));
        self.refreshed_at = Some(now);
    }

    /// `None` when the host could not be read.
    pub fn calculate(&self, request: &Request, limits: &Limits, pool: &Pool) -> Option<Capacity> {
        let reading = self.reading.as_ref()?;
        let scopes = Scopes::new(&reading.memory, limits.memory_limit_mb);
        let estimate = cost(request, pool);
        let percent = self.load.percent().unwrap_or(ASSUMED_PERCENT);
        let mut cpu = by_cpu(
            request.current,
            estimate.cpu,
            reading.cores.count,
            percent,
            limits,
        );
        let mut memory = self.by_memory(request, estimate.memory, &scopes, limits, pool);
        let situation = Situation {
            request,
            pool,
            profile: pool
                .next_worker(request.workload)
                .map(|(profile, _)| profile),
            memory: memory.per_worker,
            limit_mb: memory.limit_mb,
            oom_group: reading.oom_group,
            clustered: limits.clustered,
        };

        let mut rule = None;
        if cpu.workers == request.current
            && let Some(watched) = situation.cores_against(estimate.cpu)
            && by_cpu(0, watched, cpu.cores, percent, limits).workers > 0
        {
            (rule, cpu.workers) = (
                Some(Rule::DoubtedMeasurement),
                cpu.workers.saturating_add(1),
            );
        }
        if let Some((caution, added)) = situation.caution()
            && request.current.saturating_add(added) < memory.workers
        {
            (rule, memory.workers) = (Some(caution), request.current + added);
        }
        let free_mb = scopes.free_mb(|_| 0.0);
        if memory.workers == request.current && situation.is_starved(free_mb) {
            (rule, memory.workers) = (Some(Rule::EmptyQueue), memory.workers.saturating_add(1));
        }
        let mut workers = cpu.workers.min(memory.workers).max(0);
        let mut factor = factor(&cpu, &memory);
        // A hold at none must not take back the worker that the empty pool admitted.
        let kept = i64::from(request.manager && request.host_workers > 0);
        let hold = request.oom_ceiling.map(|ceiling| ceiling.max(kept));
        if let Some(ceiling) = hold.filter(|&ceiling| ceiling < workers) {
            (workers, factor, rule) = (ceiling, Factor::Memory, None);
            memory.workers = memory.workers.min(ceiling);
        }
        if workers == 0 && situation.must_admit_one(free_mb) {
            (workers, rule) = (1, Some(Rule::EmptyPool));
            (cpu.workers, memory.workers) = (cpu.workers.max(1), memory.workers.max(1));
        }
        Some(Capacity {
            workers,
            factor,
            cpu,
            memory,
            oom_ceiling: request.oom_ceiling,
            rule,
        })
    }

    fn by_memory(
        &self,
        request: &Request,
        cost: Figure,
        scopes: &Scopes,
        limits: &Limits,
        pool: &Pool,
    ) -> ByMemory {
        let per_worker = cost.at_least(1.0);
        let (scope_room_mb, capped_by) = scopes.headroom(limits.max_memory_percent);
        let (settling, unwatched_mb) = self.settling(request, per_worker.value, pool);
        let room_mb = (scope_room_mb - settling.charge_mb).max(0.0);

        let typical_room_mb = room_mb - pool.ledger().reserve.typical_mb;
        let peak_room_mb = peak_room_mb(request, per_worker.value, scopes, pool, unwatched_mb);
        let headroom_mb = typical_room_mb.min(peak_room_mb).max(0.0);
        ByMemory {
            workers: add(request.current, headroom_mb / per_worker.value),
            max_percent: limits.max_memory_percent,
            scope: scopes.primary.kind,
            capped_by,
            limit_mb: scopes.primary.limit_mb,
            used_mb: scopes.primary.used_mb,
            settling,
            watched_charge_mb: settling.charge_mb - unwatched_mb,
            reserve_mb: room_mb - headroom_mb,
            headroom_mb,
            per_worker,
        }
    }

    /// The settling charge, and the part of it that is for workers which we do not watch.
    fn settling(&self, request: &Request, per_worker_mb: f64, pool: &Pool) -> (Settling, f64) {
        let at_most = usize::try_from(request.current).unwrap_or(0);
        let Some(listed) = request.settling else {
            return (pool.ledger().settling(at_most), 0.0);
        };
        let (mut settling, mut unwatched_mb) = (Settling::default(), 0.0);
        for pid in listed.iter().take(at_most) {
            settling.workers += 1;
            settling.charge_mb += pid.and_then(|pid| pool.owed_mb(pid)).unwrap_or_else(|| {
                let held_mb = pid
                    .and_then(|pid| self.resident_mb.get(&pid))
                    .unwrap_or(&0.0);
                let owed_mb = (per_worker_mb - held_mb).max(0.0);
                unwatched_mb += owed_mb;
                owed_mb
            });
        }
        (settling, unwatched_mb)
    }
}

/// The caller's estimate, brought up to date with what has been watched.
pub fn cost(request: &Request, pool: &Pool) -> Estimate {
    let mut estimate = request.estimate;
    match request.workload {
        Some(workload) => {
            if let Some(profile) = pool.profile(workload) {
                estimate.memory = estimate.memory.floored_at(profile.floor());
                // Where jobs are metered, a default means that none has ended yet.
                if request.manager && !pool.metered {
                    estimate = profile.instead_of_guess(estimate);
                }
            }
        }
        // Before 4.4, the cluster heartbeat passes the bare default.
        None if estimate.memory.origin == Origin::Default => {
            estimate.memory = estimate.memory.floored_at(pool.floor());
        }
        None => {}
    }
    estimate
}

pub fn by_cpu(current: i64, cost: Figure, cores: f64, percent: f64, limits: &Limits) -> ByCpu {
    let per_worker = cost.at_least(MIN_CORES);
    let spare_percent = limits.max_cpu_percent as f64 - percent;
    let spare_cores = cores - limits.reserve_cores;
    let available_cores = spare_cores.max(0.0) * (spare_percent.max(0.0) / 100.0);
    ByCpu {
        workers: add(current, available_cores / per_worker.value),
        max_percent: limits.max_cpu_percent,
        percent,
        cores,
        reserve_cores: limits.reserve_cores,
        spare_percent,
        spare_cores,
        per_worker,
    }
}

/// The room that keeps the plausible peak under the limit, scaled so that dividing it by
/// `per_worker_mb` counts the workers that fit.
fn peak_room_mb(
    request: &Request,
    per_worker_mb: f64,
    scopes: &Scopes,
    pool: &Pool,
    owed_mb: f64,
) -> f64 {
    let next = pool.next_worker(request.workload);
    if next.is_none() && pool.workers().len() == 0 {
        return f64::INFINITY;
    }
    let ledger = pool.ledger();
    let free_mb =
        scopes.free_mb(peak_margin_mb) - ledger.reserve.peak_mb - ledger.doubt_mb() - owed_mb;
    let room_mb = |next: Option<(&Profile, f64)>| {
        let (peak_mb, first_mb) =
            next.map_or((0.0, 0.0), |(profile, mb)| (profile.shape().peak_mb, mb));
        // Each new worker is charged its peak, but the first only what it adds to the plausible peak.
        (free_mb + (peak_mb - first_mb)) * (per_worker_mb / peak_mb).min(1.0)
    };
    match request.workload {
        Some(_) => room_mb(next),
        // A heavy workload that is only remembered slows the others down, but does not stop them.
        None => {
            let live = pool
                .next_live_worker()
                .map(|live| room_mb(Some(live)).min(per_worker_mb));
            live.into_iter().fold(room_mb(next), f64::max)
        }
    }
}

/// What peaks leave free under a limit, for page tables and the like.
fn peak_margin_mb(limit_mb: f64) -> f64 {
    (limit_mb / 100.0).min(256.0)
}

pub fn factor(cpu: &ByCpu, memory: &ByMemory) -> Factor {
    match cpu.workers.cmp(&memory.workers) {
        std::cmp::Ordering::Less => Factor::Cpu,
        std::cmp::Ordering::Greater => Factor::Memory,
        std::cmp::Ordering::Equal => Factor::Balanced,
    }
}

/// The cast saturates, and makes NaN no workers.
fn add(current: i64, room_for: f64) -> i64 {
    current.saturating_add(room_for.floor() as i64)
}
