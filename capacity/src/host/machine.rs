//! The memory of the whole machine, from `/proc/meminfo` and ZFS.

use super::cache::Cache;
use super::files::{Files, Folder};
use super::keys;
use crate::reading::{BYTES_PER_MB, Limit, Source};

const ARC_FILE: &str = "spl/kstat/zfs/arcstats";

/// What is set up at boot, and so is looked for once.
#[derive(Clone, Copy, Debug, Default)]
pub struct Machine {
    has_arc: bool,
    strict_overcommit: bool,
}

#[derive(Debug, Default)]
pub struct Meminfo {
    pub total_mb: Option<f64>,
    pub host: Option<Limit>,
    pub commit: Option<Limit>,
    /// Read for cgroup v1 only.
    pub kernel: Option<KernelMemory>,
}

/// The machine's kernel memory. It bounds that of a v1 cgroup, which reports only a sum.
#[derive(Clone, Copy, Debug)]
pub struct KernelMemory {
    pub reclaimable_mb: f64,
    pub pinned_mb: f64,
}

impl Machine {
    /// Under lxcfs `meminfo` is the guest's, and the ARC is no part of what it calls used.
    pub fn new(proc: &Folder, meminfo_is_a_guests: bool, files: &mut Files) -> Self {
        let overcommit = files.record(proc, "sys/vm/overcommit_memory");
        Self {
            strict_overcommit: overcommit.and_then(keys::number) == Some(2),
            has_arc: !meminfo_is_a_guests && files.table(proc, ARC_FILE).is_some(),
        }
    }

    pub fn read(&self, proc: &Folder, source: &Source, v1: bool, files: &mut Files) -> Meminfo {
        let meminfo = files.record(proc, "meminfo").unwrap_or_default();
        let total_mb = keys::kb_as_mb(meminfo, "MemTotal:").filter(|&total| total > 0.0);
        let mut found = Meminfo {
            total_mb,
            host: total_mb.and_then(|total_mb| host(meminfo, total_mb, source)),
            commit: (self.strict_overcommit.then(|| commit(meminfo, source))).flatten(),
            kernel: v1.then(|| kernel(meminfo)).flatten(),
        };
        if let Some(host) = found.host.as_mut().filter(|_| self.has_arc) {
            let arcstats = files.table(proc, ARC_FILE).unwrap_or_default();
            let spare_mb = spare_arc_mb(arcstats, host.limit_mb).unwrap_or(0.0);
            host.reclaimable_mb = (host.reclaimable_mb + spare_mb).min(host.used_mb);
        }
        found
    }
}

/// Used memory is the total less `MemAvailable`, or less what stands in for it.
pub fn host(meminfo: &[u8], total_mb: f64, source: &Source) -> Option<Limit> {
    let mb = |key| keys::kb_as_mb(meminfo, key);
    let or_zero = |key| mb(key).unwrap_or(0.0);
    let (free, shared) = (mb("MemFree:"), or_zero("Shmem:"));
    let cached = || or_zero("Buffers:") + or_zero("Cached:");
    let lists = mb("Active(file):").zip(mb("Inactive(file):"));
    let cache = Cache {
        listed: lists.map_or_else(|| (cached() - shared).max(0.0), |(a, b)| a + b),
        unwritten: or_zero("Dirty:") + or_zero("Writeback:"),
        mapped: or_zero("Mapped:"),
        shared,
    };
    let droppable = cache.droppable_mb(cache.listed);

    // Some container runtimes report more than there is, or nothing beside ample free memory.
    let possible = |&mb: &f64| mb <= total_mb && (mb > 0.0 || free < Some(total_mb / 8.0));
    let reported = mb("MemAvailable:");
    let (available, room) = match reported.filter(possible) {
        // The kernel's estimate includes slab, and cache that is dirty or mapped.
        Some(available) => {
            let room = available - (cache.listed - droppable);
            (available, room.max(available.min(free.unwrap_or(0.0))))
        }
        None => {
            let free = free.filter(|&free| free <= total_mb)?;
            let counted = reported.map_or_else(cached, |_| cache.listed);
            if free + counted <= total_mb {
                let room = free + droppable + or_zero("SReclaimable:");
                (free + counted, room.min(total_mb))
            } else {
                (free, free)
            }
        }
    };
    Some(Limit {
        limit_mb: total_mb,
        used_mb: total_mb - available,
        reclaimable_mb: room - available,
        source: source.clone(),
    })
}

fn commit(meminfo: &[u8], source: &Source) -> Option<Limit> {
    Some(Limit {
        limit_mb: keys::kb_as_mb(meminfo, "CommitLimit:").filter(|&mb| mb > 0.0)?,
        used_mb: keys::kb_as_mb(meminfo, "Committed_AS:")?,
        reclaimable_mb: 0.0,
        source: source.clone(),
    })
}

fn kernel(meminfo: &[u8]) -> Option<KernelMemory> {
    let mb = |key| keys::kb_as_mb(meminfo, key);
    let others = ["KernelStack:", "PageTables:", "Percpu:"];
    Some(KernelMemory {
        reclaimable_mb: mb("SReclaimable:")?,
        pinned_mb: mb("SUnreclaim:")? + others.into_iter().filter_map(mb).sum::<f64>(),
    })
}

/// What the ARC gives up on demand. One larger than `total_mb` is some other machine's.
pub fn spare_arc_mb(arcstats: &[u8], total_mb: f64) -> Option<f64> {
    let mb = |key| {
        let data = keys::words(keys::text(arcstats, key)?).nth(1)?;
        Some(keys::number(data)? as f64 / BYTES_PER_MB)
    };
    let size = mb("size").filter(|&size| size <= total_mb)?;
    Some((size - mb("c_min")?).max(0.0))
}
