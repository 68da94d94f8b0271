//! Reads `/proc` and the cgroups under a root folder.

pub mod cpu;
pub mod cpu_set;
pub mod ecs;
pub mod files;
pub mod keys;
mod kills;
pub mod layout;
pub mod memory;
pub mod process;
pub mod tree;
pub mod workers;

use std::path::{Path, PathBuf};

use crate::reading::{Cores, CpuSample, Limit, Memory, Pid, Reading, Source};
use cpu::Quota;
use cpu_set::CpuSet;
use ecs::TaskLimits;
use files::{Files, Folder};
use kills::Kills;
use layout::Layout;

/// The host as one process sees it.
#[derive(Clone, Debug)]
pub struct Host {
    root: PathBuf,
    proc: PathBuf,
    online: PathBuf,
    cgroup_file: String,
    status_file: String,
    sources: Sources,
    /// The layout holds for as long as the process stays in the cgroups it was found for.
    cgroups: Option<Vec<u8>>,
    layout: Layout,
    oom_group: bool,
    kills: Kills,
}

#[derive(Clone, Debug)]
struct Sources {
    meminfo: Source,
    status: Source,
    online: Source,
    stat: Source,
}

/// What to read besides the files that every reading needs.
#[derive(Clone, Copy, Debug, Default)]
pub struct Extras<'a> {
    pub watermark: bool,
    pub task: Option<&'a TaskLimits>,
}

impl Host {
    /// The view of the process `pid`, or of this one.
    pub fn new(root: &Path, pid: Option<Pid>) -> Self {
        let process = pid.map_or("self".to_owned(), |pid| pid.to_string());
        let (proc, online) = (
            root.join("proc"),
            root.join("sys/devices/system/cpu/online"),
        );
        let status_file = format!("{process}/status");
        let source = |path: &Path| Source::from(path.to_string_lossy());
        Self {
            sources: Sources {
                meminfo: source(&proc.join("meminfo")),
                status: source(&proc.join(&status_file)),
                online: source(&online),
                stat: source(&proc.join("stat")),
            },
            root: root.to_owned(),
            cgroup_file: format!("{process}/cgroup"),
            proc,
            online,
            status_file,
            cgroups: None,
            layout: Layout::default(),
            oom_group: false,
            kills: Kills::default(),
        }
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// `None` when nothing at all could be learnt, or when descriptors ran out on the way.
    pub fn read(&mut self, extras: Extras, files: &mut Files) -> Option<Reading> {
        let path = self.proc.clone();
        let proc = files.folder(&path)?;
        self.follow_cgroups(&proc, files);

        let meminfo = files.record(&proc, "meminfo").unwrap_or_default();
        let (total_mb, host) = memory::of_host(meminfo, &self.sources.meminfo);
        let mut memory = Memory {
            host,
            total_mb,
            ..Memory::default()
        };
        let hierarchy = &self.layout.memory;
        let oom_kills = memory::of_cgroups(hierarchy, &mut memory, extras.watermark, files);
        let oom_kills = oom_kills.zip(hierarchy.levels.first());
        let oom_kills = oom_kills.map(|(count, cgroup)| self.kills.carry_on(cgroup, count));
        memory
            .cgroups
            .extend(extras.task.and_then(|task| task_limit(task, &memory)));

        let (cores, cpu) = match self.read_cpu(&proc, extras.task, files) {
            Some(found) => found,
            None if memory.total_mb.is_none() && memory.cgroups.is_empty() => return None,
            None => (
                Cores {
                    count: 1.0,
                    source: "assumed".into(),
                },
                None,
            ),
        };
        (!files.exhausted).then_some(Reading {
            memory,
            cores,
            cpu,
            oom_kills,
            oom_group: self.oom_group,
            in_container: self.layout.in_container,
        })
    }

    fn follow_cgroups(&mut self, proc: &Folder, files: &mut Files) {
        let cgroups = files.record(proc, &self.cgroup_file).unwrap_or_default();
        if self.cgroups.as_deref() == Some(cgroups) {
            return;
        }
        let cgroups = cgroups.to_vec();
        let mountinfo = files
            .table(proc, "self/mountinfo")
            .unwrap_or_default()
            .to_vec();
        self.layout = Layout::new(&self.root, &cgroups, &mountinfo, files);
        self.oom_group = memory::kills_as_group(&self.layout.memory, files);
        let complete = !files.exhausted && files.refusals.is_empty();
        self.cgroups = complete.then_some(cgroups);
    }

    /// The least of the quotas, the affinity mask and the online CPUs, with the use of that one.
    fn read_cpu(
        &self,
        proc: &Folder,
        task: Option<&TaskLimits>,
        files: &mut Files,
    ) -> Option<(Cores, Option<CpuSample>)> {
        let status = files.record(proc, &self.status_file).unwrap_or_default();
        let mask = keys::text(status, "Cpus_allowed_list:").and_then(CpuSet::parse);
        let online = files.record_at(&self.online);
        let online = online.and_then(|text| CpuSet::parse(keys::lines(text).next()?));
        let of_task = task
            .and_then(TaskLimits::cores)
            .map(|cores| Quota { cores, depth: 0 });
        let quotas = cpu::quota(&self.layout, files).into_iter().chain(of_task);
        let quota = quotas.min_by(|a, b| a.cores.count.total_cmp(&b.cores.count));

        let stat = files.record(proc, "stat").unwrap_or_default();
        let listed = cpu::listed(stat);
        // The mask may name CPUs that are offline.
        let allowed = mask.as_ref().map(|mask| match &online {
            Some(online) if !self.layout.renumbers_cpus => mask.shared_with(online),
            _ => mask.count(),
        });
        let cpus = [
            (online.as_ref().map(CpuSet::count), &self.sources.online),
            (listed, &self.sources.stat),
            (allowed, &self.sources.status),
        ];
        let cpus = cpus
            .into_iter()
            .filter_map(|(count, source)| Some((count.filter(|&count| count > 0)?, source)))
            .min_by_key(|&(count, _)| count);

        if let Some(quota) = quota
            && cpus.is_none_or(|(count, _)| quota.cores.count < count as f64)
        {
            let sample = cpu::quota_sample(&self.layout, quota.depth, files);
            return Some((quota.cores, sample));
        }
        let (count, source) = cpus?;
        // lxcfs renumbers the CPUs that it lists, but then it lists only the container's.
        let some_are_not_ours = listed.is_some_and(|listed| count < listed);
        let mask = mask.filter(|_| some_are_not_ours && !self.layout.renumbers_cpus);
        let cores = Cores {
            count: count as f64,
            source: source.clone(),
        };
        Some((cores, cpu::ticks_sample(stat, mask.as_ref())))
    }
}

/// An ECS task's limit, unless the host or a cgroup is already as tight.
fn task_limit(task: &TaskLimits, memory: &Memory) -> Option<Limit> {
    let limit_mb = task.memory_mb?;
    let mut known = memory
        .cgroups
        .iter()
        .map(|limit| limit.limit_mb)
        .chain(memory.total_mb);
    let used_mb = memory
        .own_mb
        .or(memory.host.as_ref().map(|host| host.used_mb))?;
    known.all(|mb| limit_mb < mb).then(|| Limit {
        limit_mb,
        used_mb,
        source: ecs::VARIABLE.into(),
    })
}
