//! Cgroup memory limits, each paired with the usage of the level that owns it.

use std::path::{Path, PathBuf};

use super::cache::Cache;
use super::files::{Files, Folder};
use super::layout::{Hierarchy, Version};
use super::machine::KernelMemory;
use super::{keys, resident};
use crate::reading::{Limit, Memory, Source};

/// v1 writes "no limit" as a number near 2^63.
const UNLIMITED_MB: f64 = 8e12;

/// The same facts go by other names on v1 and v2.
pub struct Names {
    limits: &'static [&'static str],
    pub usage: &'static str,
    pub events: &'static str,
    anonymous: &'static str,
    shared: &'static str,
    inactive_file: &'static str,
    active_file: &'static str,
    dirty: &'static str,
    writeback: &'static str,
    mapped: &'static str,
}

const V1: Names = Names {
    limits: &["memory.limit_in_bytes"],
    usage: "memory.usage_in_bytes",
    events: "memory.oom_control",
    anonymous: "total_rss",
    shared: "total_shmem",
    inactive_file: "total_inactive_file",
    active_file: "total_active_file",
    dirty: "total_dirty",
    writeback: "total_writeback",
    mapped: "total_mapped_file",
};

const V2: Names = Names {
    limits: &["memory.max", "memory.high"],
    usage: "memory.current",
    events: "memory.events",
    anonymous: "anon",
    shared: "shmem",
    inactive_file: "inactive_file",
    active_file: "active_file",
    dirty: "file_dirty",
    writeback: "file_writeback",
    mapped: "file_mapped",
};

impl Names {
    pub fn of(hierarchy: &Hierarchy) -> &'static Self {
        match hierarchy.version {
            Version::V1 => &V1,
            Version::V2 => &V2,
        }
    }
}

/// A working set, and its correction. See [`Limit`].
#[derive(Clone, Copy, Debug)]
pub struct Usage {
    pub used_mb: f64,
    pub reclaimable_mb: f64,
}

impl Usage {
    pub fn without_cache(used_mb: f64) -> Self {
        Self {
            used_mb,
            reclaimable_mb: 0.0,
        }
    }

    /// A limit still binds when its usage is unknown, and is then taken to be half used.
    pub fn under(usage: Option<Self>, limit_mb: f64, source: Source) -> Limit {
        let usage = usage.unwrap_or(Self::without_cache(limit_mb / 2.0));
        Limit {
            limit_mb,
            used_mb: usage.used_mb,
            reclaimable_mb: usage.reclaimable_mb,
            source,
        }
    }
}

struct Level {
    usage: Option<Usage>,
    /// v1's tightest limit among all ancestors, hidden ones included.
    inherited_limit_mb: Option<f64>,
}

/// The memory cgroups of one process.
pub struct Cgroups<'a> {
    pub hierarchy: &'a Hierarchy,
    pub proc: &'a Path,
    pub kernel: Option<KernelMemory>,
}

impl<'a> Cgroups<'a> {
    /// Adds the limits and our own usage to `memory`. Returns the level of the tightest limit.
    pub fn read(&self, memory: &mut Memory, files: &mut Files) -> Option<&'a PathBuf> {
        let v1 = self.hierarchy.version == Version::V1;
        let names = Names::of(self.hierarchy);
        let host_mb = memory.total_mb.unwrap_or(UNLIMITED_MB);
        let binds = |mb: &f64| *mb > 0.0 && *mb <= host_mb;
        let (mut own, mut inherited) = (None, None);
        // The highest usage read so far stands in for one that cannot be read.
        let mut highest = None;
        let (mut tightest_mb, mut limiting) = (f64::INFINITY, None);

        for (depth, path) in self.hierarchy.levels.iter().enumerate() {
            let Some(folder) = files.folder(path) else {
                continue;
            };
            let limit = own_limit(names, &folder, files).filter(|(mb, _)| {
                binds(mb) && (!v1 || depth == 0 || limits_children(&folder, files))
            });
            if limit.is_none() && own.is_some() {
                continue;
            }

            let level = self.level(&folder, limit.is_some(), files);
            highest = level.usage.or(highest);
            if let Some((limit_mb, name)) = limit {
                highest = highest.or_else(|| self.of_processes(depth, files));
                let source = path.join(name).to_string_lossy().into();
                memory.cgroups.push(Usage::under(highest, limit_mb, source));
                if limit_mb <= tightest_mb {
                    (tightest_mb, limiting) = (limit_mb, Some(path));
                }
            }
            if own.is_none() {
                own = highest;
                let hidden = level.inherited_limit_mb.filter(binds);
                inherited = inherited.or(hidden.map(|mb| (mb, path)));
            }
        }
        if let Some((limit_mb, path)) = inherited.filter(|&(mb, _)| mb < tightest_mb) {
            let covered = self.under_hidden_limit(limit_mb, files);
            let usage = covered.map(|(_, usage)| usage).or(own);
            let usage = usage.or_else(|| self.of_processes(0, files));
            let source = path.join("memory.stat").to_string_lossy().into();
            memory.cgroups.push(Usage::under(usage, limit_mb, source));
            limiting = Some(covered.map_or(path, |(path, _)| path));
        }
        memory.own_mb = own.map(|own| own.used_mb);
        memory.own_reclaimable_mb = own.map_or(0.0, |own| own.reclaimable_mb);
        limiting
    }

    /// The sum over the processes in the cgroup that is `depth` levels above ours.
    pub fn of_processes(&self, depth: usize, files: &mut Files) -> Option<Usage> {
        let line = self.hierarchy.line.as_deref();
        let within = line.and_then(|line| line.ancestors().nth(depth));
        resident::sum_mb(self.proc, within, files).map(Usage::without_cache)
    }

    /// The highest ancestor that we can see and that a hidden v1 limit covers.
    fn under_hidden_limit(&self, limit_mb: f64, files: &mut Files) -> Option<(&'a PathBuf, Usage)> {
        self.hierarchy.levels.iter().skip(1).rev().find_map(|path| {
            let level = self.level(&files.folder(path)?, true, files);
            (level.inherited_limit_mb == Some(limit_mb)).then_some((path, level.usage?))
        })
    }

    /// The working set is the kubelet's: usage less inactive file cache.
    fn level(&self, folder: &Folder, limited: bool, files: &mut Files) -> Level {
        let names = Names::of(self.hierarchy);
        let raw = files.record(folder, names.usage).and_then(keys::single_mb);
        let stat = files.record(folder, "memory.stat").unwrap_or_default();
        let mb = |key| keys::bytes_as_mb(stat, key);
        let or_zero = |key| mb(key).unwrap_or(0.0);
        let inactive = or_zero(names.inactive_file);
        let cache = Cache {
            listed: inactive + or_zero(names.active_file),
            unwritten: or_zero(names.dirty) + or_zero(names.writeback),
            mapped: or_zero(names.mapped),
            shared: or_zero(names.shared),
        };
        let held = mb(names.anonymous).map(|anonymous| anonymous + cache.shared);
        let (slab, inherited_limit_mb) = match self.hierarchy.version {
            Version::V1 => (None, mb("hierarchical_memory_limit")),
            Version::V2 => (mb("slab_reclaimable"), None),
        };

        // The v2 root has no usage file and no limit, and its memory.stat describes the host.
        let summed = held.map(|held| held + cache.listed + slab.unwrap_or(0.0));
        let usage = raw.or(summed.filter(|_| limited)).map(|raw| {
            let slab = slab.or_else(|| self.v1_slab_mb(folder, raw - summed?, files));
            let used_mb = (raw - inactive).max(0.0);
            let taken = raw - cache.droppable_mb(inactive) - slab.unwrap_or(0.0);
            // memory.stat lags behind the usage file, so the difference can fall too low.
            let least = held.unwrap_or(cache.shared).min(used_mb);
            Usage {
                used_mb,
                reclaimable_mb: used_mb - taken.max(least),
            }
        });
        Level {
            usage,
            inherited_limit_mb,
        }
    }

    /// v1 has one figure for kernel memory. What exceeds all that the machine pins is reclaimable.
    fn v1_slab_mb(&self, folder: &Folder, unlisted_mb: f64, files: &mut Files) -> Option<f64> {
        let machine = self.kernel.filter(|it| unlisted_mb > it.pinned_mb)?;
        let kernel_mb = keys::single_mb(files.record(folder, "memory.kmem.usage_in_bytes")?)?;
        Some((kernel_mb - machine.pinned_mb).clamp(0.0, machine.reclaimable_mb))
    }
}

/// The nearest level that accounts for memory. A v2 cgroup need not have the controller.
pub fn own_level<'a>(hierarchy: &'a Hierarchy, files: &mut Files) -> Option<&'a PathBuf> {
    let names = Names::of(hierarchy);
    let mut has = |level: &Path, name| files.record_at(&level.join(name)).is_some();
    (hierarchy.levels.iter()).find(|level| has(level, names.usage) || has(level, names.limits[0]))
}

/// Whether a kill would take the whole cgroup. The flag of any level above us covers us.
pub fn kills_as_group(hierarchy: &Hierarchy, files: &mut Files) -> bool {
    hierarchy.version == Version::V2
        && hierarchy.levels.iter().any(|level| {
            let flag = files.record_at(&level.join("memory.oom.group"));
            flag.and_then(keys::number) == Some(1)
        })
}

fn own_limit(names: &Names, level: &Folder, files: &mut Files) -> Option<(f64, &'static str)> {
    let read = |&name: &&'static str| Some((keys::single_mb(files.record(level, name)?)?, name));
    let limits = names.limits.iter().filter_map(read);
    limits
        .filter(|&(mb, _)| mb > 0.0)
        .min_by(|a, b| a.0.total_cmp(&b.0))
}

/// Before Linux 5.11 a v1 parent could leave its children out of its accounting.
fn limits_children(level: &Folder, files: &mut Files) -> bool {
    let flag = files.record(level, "memory.use_hierarchy");
    flag.and_then(keys::single) != Some(0)
}
