//! Memory limits, each paired with the working set of the level that owns it.

use std::path::Path;

use super::files::{Files, Folder};
use super::keys;
use super::layout::{Hierarchy, Version};
use crate::reading::{Limit, Memory, Source, Watermark};

/// v1 writes "no limit" as a number near 2^63.
const UNLIMITED_MB: f64 = 8e12;

/// The same facts go by other names on v1 and v2.
struct Names {
    limits: &'static [&'static str],
    usage: &'static str,
    peak: &'static str,
    events: &'static str,
    anonymous: &'static str,
    inactive_file: &'static str,
    active_file: &'static str,
}

const V1: Names = Names {
    limits: &["memory.limit_in_bytes"],
    usage: "memory.usage_in_bytes",
    peak: "memory.max_usage_in_bytes",
    events: "memory.oom_control",
    anonymous: "total_rss",
    inactive_file: "total_inactive_file",
    active_file: "total_active_file",
};

const V2: Names = Names {
    limits: &["memory.max", "memory.high"],
    usage: "memory.current",
    peak: "memory.peak",
    events: "memory.events",
    anonymous: "anon",
    inactive_file: "inactive_file",
    active_file: "active_file",
};

#[derive(Clone, Copy)]
struct Usage {
    raw_mb: Option<f64>,
    working_set_mb: Option<f64>,
    reclaimable_mb: f64,
    /// v1's tightest limit among all ancestors, hidden ones included.
    inherited_limit_mb: Option<f64>,
}

/// Total and used memory from the text of `/proc/meminfo`.
pub fn of_host(meminfo: &[u8], source: &Source) -> (Option<f64>, Option<Limit>) {
    let mb = |key| keys::kb_as_mb(meminfo, key);
    let total = mb("MemTotal:").filter(|&total| total > 0.0);
    let available = mb("MemAvailable:").or_else(|| {
        Some(mb("MemFree:")? + mb("Buffers:").unwrap_or(0.0) + mb("Cached:").unwrap_or(0.0))
    });
    let limit = total.zip(available).map(|(total, available)| Limit {
        limit_mb: total,
        used_mb: (total - available).max(0.0),
        source: source.clone(),
    });
    (total, limit)
}

/// Adds what the cgroups say to `memory`, and returns the OOM kill counter.
pub fn of_cgroups(
    hierarchy: &Hierarchy,
    memory: &mut Memory,
    with_watermark: bool,
    files: &mut Files,
) -> Option<i64> {
    let v1 = hierarchy.version == Version::V1;
    let names = if v1 { &V1 } else { &V2 };
    let host_mb = memory.total_mb.unwrap_or(UNLIMITED_MB);
    let binds = |mb: &f64| *mb > 0.0 && *mb <= host_mb;
    let (mut oom_kills, mut inherited) = (None, None);
    // The highest working set read so far stands in for one that cannot be read.
    let mut working_set_mb = None;
    let mut tightest_mb = f64::INFINITY;

    for (depth, path) in hierarchy.levels.iter().enumerate() {
        let Some(level) = files.folder(path) else {
            continue;
        };
        let limit = own_limit(names, &level, files)
            .filter(|(mb, _)| binds(mb) && (!v1 || depth == 0 || limits_children(&level, files)));
        // A level above our own counts the kills of others.
        if oom_kills.is_none() && memory.own_mb.is_none() {
            let events = files.record(&level, names.events);
            oom_kills = events.and_then(|events| keys::count(events, "oom_kill"));
        }
        if limit.is_none() && memory.own_mb.is_some() {
            continue;
        }

        let usage = usage(names, &level, limit.is_some(), files);
        working_set_mb = usage.working_set_mb.or(working_set_mb);
        if memory.own_mb.is_none() {
            memory.own_mb = usage.working_set_mb;
            memory.reclaimable_mb = usage.reclaimable_mb;
            inherited = usage.inherited_limit_mb.filter(binds).map(|mb| (mb, path));
            if with_watermark {
                memory.watermark = watermark(names, &level, usage, files);
            }
        }
        if let Some((limit_mb, name)) = limit {
            if limit_mb < tightest_mb {
                tightest_mb = limit_mb;
                memory.reclaimable_mb = usage.reclaimable_mb;
            }
            push(memory, limit_mb, working_set_mb, &path.join(name));
        }
    }
    if let Some((limit_mb, path)) = inherited.filter(|&(mb, _)| mb < tightest_mb) {
        let working_set_mb = under_hidden_limit(hierarchy, limit_mb, files).or(working_set_mb);
        push(memory, limit_mb, working_set_mb, &path.join("memory.stat"));
    }
    oom_kills.and_then(|kills| kills.try_into().ok())
}

/// The working set of the highest ancestor that we can see and that a hidden v1 limit covers.
fn under_hidden_limit(hierarchy: &Hierarchy, limit_mb: f64, files: &mut Files) -> Option<f64> {
    hierarchy.levels.iter().skip(1).rev().find_map(|path| {
        let usage = usage(&V1, &files.folder(path)?, true, files);
        (usage.working_set_mb).filter(|_| usage.inherited_limit_mb == Some(limit_mb))
    })
}

/// Whether a kill would take the whole cgroup. The flag of any level above us covers us.
pub fn kills_as_group(hierarchy: &Hierarchy, files: &mut Files) -> bool {
    hierarchy.version == Version::V2
        && hierarchy.levels.iter().any(|level| {
            let flag = files.record_at(&level.join("memory.oom.group"));
            flag.and_then(keys::number) == Some(1)
        })
}

/// A limit still binds when its usage is unknown: no cgroup uses more than the host does.
fn push(memory: &mut Memory, limit_mb: f64, working_set_mb: Option<f64>, file: &Path) {
    let host_used_mb = memory.host.as_ref().map(|host| host.used_mb.min(limit_mb));
    memory.cgroups.push(Limit {
        limit_mb,
        used_mb: working_set_mb.or(host_used_mb).unwrap_or(limit_mb / 2.0),
        source: file.to_string_lossy().into(),
    });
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

/// The working set is the kubelet's: usage less inactive file cache.
fn usage(names: &Names, level: &Folder, limited: bool, files: &mut Files) -> Usage {
    let raw_mb = files.record(level, names.usage).and_then(keys::single_mb);
    let stat = files.record(level, "memory.stat").unwrap_or_default();
    let mb = |key| keys::bytes_as_mb(stat, key);
    let reclaimable_mb =
        mb(names.active_file).unwrap_or(0.0) + mb("slab_reclaimable").unwrap_or(0.0);
    let working_set_mb = match raw_mb {
        Some(raw) => Some((raw - mb(names.inactive_file).unwrap_or(0.0)).max(0.0)),
        None if limited => mb(names.anonymous).map(|anonymous| anonymous + reclaimable_mb),
        // The v2 root has no usage file, and its memory.stat describes the host.
        None => None,
    };
    Usage {
        raw_mb,
        working_set_mb,
        reclaimable_mb,
        inherited_limit_mb: mb("hierarchical_memory_limit"),
    }
}

fn watermark(names: &Names, level: &Folder, usage: Usage, files: &mut Files) -> Option<Watermark> {
    Some(Watermark {
        current_mb: usage.raw_mb?,
        peak_mb: keys::single_mb(files.record(level, names.peak)?)?,
    })
}
