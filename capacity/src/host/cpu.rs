//! The CPU allowance, and counters of its use.

use std::path::{Path, PathBuf};

use super::cpu_set::CpuSet;
use super::files::Files;
use super::keys;
use super::layout::{Layout, Version};
use crate::reading::{Cores, CpuSample};

/// The tightest quota, and how many levels above this process it is set.
pub struct Quota {
    pub cores: Cores,
    pub depth: usize,
}

pub fn quota(layout: &Layout, files: &mut Files) -> Option<Quota> {
    let of_level = |(depth, level): (usize, &PathBuf)| {
        let (file, quota, period) = match layout.cpu.version {
            Version::V1 => {
                let file = level.join("cpu.cfs_quota_us");
                let quota = keys::single(files.record_at(&file)?)?;
                let period = keys::single(files.record_at(&level.join("cpu.cfs_period_us"))?)?;
                (file, quota, period)
            }
            Version::V2 => {
                let file = level.join("cpu.max");
                let line = keys::lines(files.record_at(&file)?).next()?;
                let mut numbers = keys::words(line).map(keys::number);
                (file, numbers.next()??, numbers.next()??)
            }
        };
        let cores = (quota > 0 && period > 0).then(|| Cores {
            count: quota as f64 / period as f64,
            source: file.to_string_lossy().into(),
        })?;
        Some(Quota { cores, depth })
    };
    let quotas = layout.cpu.levels.iter().enumerate().filter_map(of_level);
    // On a tie the higher level wins: its usage includes the lower one's.
    quotas.min_by(|a, b| (a.cores.count.total_cmp(&b.cores.count)).then(b.depth.cmp(&a.depth)))
}

/// What the owner of the quota has used, and how long we were kept from a CPU.
pub fn quota_sample(
    layout: &Layout,
    depth: usize,
    cpus: f64,
    files: &mut Files,
) -> Option<CpuSample> {
    let stat = layout.cpu.levels.get(depth).map(|l| l.join("cpu.stat"));
    let stat = stat
        .and_then(|file| files.record_at(&file))
        .unwrap_or_default();
    let seconds = |key, per_second| Some(keys::count(stat, key)? as f64 / per_second);
    let throttled = seconds("throttled_usec", 1e6).or_else(|| seconds("throttled_time", 1e9));
    let used = match layout.cpu.version {
        Version::V2 => seconds("usage_usec", 1e6)?,
        Version::V1 => match accounting_level(layout, depth) {
            Some(level) => {
                keys::single(files.record_at(&level.join("cpuacct.usage"))?)? as f64 / 1e9
            }
            // Time spent throttled still tells when the quota is used up.
            None => throttled.map(|_| 0.0)?,
        },
    };
    // On a hybrid host, our v2 cgroup may be the root, whose pressure is the whole node's.
    let ours = layout.cpu.version == Version::V2 || layout.unified.levels.len() > 1;
    let own = layout.unified.levels.first().filter(|_| ours);
    let waiting = own.and_then(|level| waiting_seconds(level, files));
    Some(CpuSample::Quota {
        used,
        throttled: throttled.unwrap_or(0.0),
        waiting: waiting.unwrap_or(0.0),
        cpus,
    })
}

/// The `cpuacct` cgroup that goes with a v1 quota: its namesake, or else our own.
/// The mount point counts everyone's time, so it goes only with a quota on the mount point.
fn accounting_level(layout: &Layout, depth: usize) -> Option<&PathBuf> {
    let (top, below) = layout.cpuacct.levels.split_last()?;
    let Some([owner, _, ..]) = layout.cpu.levels.get(depth..) else {
        return Some(top);
    };
    let is_namesake = |level: &&PathBuf| level.file_name() == owner.file_name();
    let same_depth = below.get(depth).filter(is_namesake);
    same_depth
        .or(below.iter().find(is_namesake))
        .or(below.first())
}

fn waiting_seconds(level: &Path, files: &mut Files) -> Option<f64> {
    pressure_seconds(files.record_at(&level.join("cpu.pressure"))?)
}

/// The total on the `some` line of a pressure file.
pub fn pressure_seconds(pressure: &[u8]) -> Option<f64> {
    let line = keys::lines(pressure).find(|line| line.starts_with(b"some "))?;
    let record = procfs::parse_pressure_record(str::from_utf8(line).ok()?).ok()?;
    Some(record.total as f64 / 1e6)
}

/// The `cpuN` lines of `/proc/stat`, as the number and the rest of the line.
fn cpu_lines(stat: &[u8]) -> impl Iterator<Item = (u64, &[u8])> {
    keys::lines(stat).filter_map(|line| {
        let rest = line.strip_prefix(b"cpu")?;
        let (id, columns) = rest.split_at(memchr::memchr(b' ', rest)?);
        Some((keys::number(id)?, columns))
    })
}

/// How many CPUs `/proc/stat` lists, if the list runs to its end.
pub fn listed(stat: &[u8]) -> Option<usize> {
    let ended = keys::lines(stat).any(|line| !line.starts_with(b"cpu"));
    Some(cpu_lines(stat).count()).filter(|&count| ended && count > 0)
}

/// The ticks of the CPUs in `mask`, or of all of them.
pub fn ticks_sample(stat: &[u8], mask: Option<&CpuSet>) -> Option<CpuSample> {
    let (busy, total) = match mask {
        None => ticks(keys::text(stat, "cpu")?)?,
        Some(mask) => cpu_lines(stat)
            .filter(|&(id, _)| mask.contains(id))
            .filter_map(|(_, columns)| ticks(columns))
            .reduce(|a, b| (a.0.saturating_add(b.0), a.1.saturating_add(b.1)))?,
    };
    Some(CpuSample::Ticks { busy, total })
}

/// Columns four and five are idle and iowait. Those after the eighth repeat user and nice.
fn ticks(columns: &[u8]) -> Option<(u64, u64)> {
    let (mut busy, mut total, mut seen) = (0u64, 0u64, 0);
    for (column, word) in keys::words(columns).take(8).enumerate() {
        let ticks = keys::number(word)?;
        total = total.saturating_add(ticks);
        if column != 3 && column != 4 {
            busy = busy.saturating_add(ticks);
        }
        seen += 1;
    }
    (seen >= 4).then_some((busy, total))
}
