//! How many workers the CPU allows, and how many the memory.
//!
//! The order of the floating-point operations decides results at the edges, and is the package's.

use super::estimate::{Figure, MIN_CORES};
use super::scopes::{Kind, Scopes};
use crate::admission::margin_mb;
use crate::settings::Limits;

#[derive(Clone, Copy, Debug)]
pub struct ByCpu {
    pub workers: i64,
    pub max_percent: i64,
    pub percent: f64,
    pub cores: f64,
    pub reserve_cores: f64,
    /// These two are negative when there is less than none.
    pub spare_percent: f64,
    pub spare_cores: f64,
    pub per_worker: Figure,
}

impl ByCpu {
    pub fn new(current: i64, cost: Figure, cores: f64, percent: f64, limits: &Limits) -> Self {
        let per_worker = cost.at_least(MIN_CORES);
        let spare_percent = limits.max_cpu_percent as f64 - percent;
        let spare_cores = cores - limits.reserve_cores;
        let available_cores = spare_cores.max(0.0) * (spare_percent.max(0.0) / 100.0);
        Self {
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
}

/// Memory that was free at the reading, and is spoken for.
#[derive(Clone, Copy, Debug, Default)]
pub struct Charges {
    pub settling_workers: usize,
    pub settling_mb: f64,
    /// What jobs and booting workers have claimed, and not yet taken.
    pub claims_mb: f64,
    /// What must stay free under the limit itself. `None` where there are no workers.
    pub peaks_mb: Option<f64>,
}

#[derive(Clone, Copy, Debug)]
pub struct ByMemory {
    pub workers: i64,
    pub max_percent: i64,
    pub scope: Kind,
    pub capped_by: Option<Kind>,
    pub limit_mb: f64,
    pub used_mb: f64,
    pub reclaimable_mb: f64,
    pub charges: Charges,
    /// What claims and peaks took from the room that the package's formula gives.
    pub reserve_mb: f64,
    pub headroom_mb: f64,
    pub per_worker: Figure,
}

impl ByMemory {
    pub fn new(
        current: i64,
        cost: Figure,
        scopes: &Scopes,
        charges: Charges,
        limits: &Limits,
    ) -> Self {
        let per_worker = cost.at_least(1.0);
        let (scope_room_mb, capped_by) = scopes.headroom(limits.max_memory_percent);
        let room_mb = (scope_room_mb - charges.settling_mb).max(0.0);
        // `max_memory_percent` is for what is in use. A claim is for a peak, which may go beyond it.
        let under_limit_mb = charges.peaks_mb.map_or(room_mb, |peaks_mb| {
            scopes.free_mb(margin_mb) - charges.settling_mb - charges.claims_mb - peaks_mb
        });
        let headroom_mb = room_mb.min(under_limit_mb).max(0.0);
        Self {
            workers: add(current, headroom_mb / per_worker.value),
            max_percent: limits.max_memory_percent,
            scope: scopes.primary.kind,
            capped_by,
            limit_mb: scopes.primary.limit_mb,
            used_mb: scopes.primary.used_mb,
            reclaimable_mb: scopes.primary.reclaimable_mb,
            charges,
            reserve_mb: room_mb - headroom_mb,
            headroom_mb,
            per_worker,
        }
    }

    pub fn percent_of_limit(&self, mb: f64) -> f64 {
        (mb / self.limit_mb) * 100.0
    }
}

/// The cast saturates, and makes NaN no workers.
fn add(current: i64, room_for: f64) -> i64 {
    current.saturating_add(room_for.floor() as i64)
}
