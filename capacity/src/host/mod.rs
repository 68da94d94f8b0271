//! Reads `/proc` and the cgroups under a root folder.

mod cache;
pub mod cpu;
pub mod cpu_set;
pub mod descendants;
pub mod ecs;
pub mod files;
pub mod keys;
mod kills;
pub mod layout;
pub mod machine;
pub mod memory;
pub mod process;
mod resident;
mod tasks;
pub mod workers;

use std::hash::BuildHasher;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use crate::reading::{CgroupIds, Cores, CpuSample, Memory, Pid, Reading, Source};
use cpu::Quota;
use cpu_set::CpuSet;
use ecs::TaskLimits;
use files::{Files, Folder};
use kills::Kills;
use layout::{Layout, Version};
use machine::Machine;
use memory::{Cgroups, Usage};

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
    machine: Machine,
    task_limit_files: Vec<PathBuf>,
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
            machine: Machine::default(),
            task_limit_files: Vec::new(),
            oom_group: false,
            kills: Kills::default(),
        }
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// `None` when nothing at all could be learnt, or when descriptors ran out on the way.
    pub fn read(&mut self, task: Option<&TaskLimits>, files: &mut Files) -> Option<Reading> {
        let path = self.proc.clone();
        let proc = files.folder(&path)?;
        self.follow_cgroups(&proc, files);

        let (memory, _) = self.memory(&proc, task, files);
        let oom_kills = kills::count(&self.layout, &self.proc, files)
            .map(|(folder, count)| self.kills.carry_on(folder, count));
        let spare_tasks = tasks::spare(&self.task_limit_files, files);

        let (cores, cpu) = match self.read_cpu(&proc, task, files) {
            Some(found) => found,
            None if memory.is_unknown() => return None,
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
            spare_tasks,
            oom_kills,
            oom_group: self.oom_group,
            in_container: self.layout.in_container,
        })
    }

    /// The memory of [`Self::read`], alone. `None` when it is unknown or descriptors ran out.
    pub fn read_memory(&mut self, task: Option<&TaskLimits>, files: &mut Files) -> Option<Memory> {
        let path = self.proc.clone();
        let proc = files.folder(&path)?;
        self.follow_cgroups(&proc, files);
        let (memory, _) = self.memory(&proc, task, files);
        (!files.exhausted && !memory.is_unknown()).then_some(memory)
    }

    /// The raw counter of this process's cgroup, or the machine's where no cgroup counts.
    pub fn oom_kills(&mut self, files: &mut Files) -> Option<i64> {
        let path = self.proc.clone();
        self.follow_cgroups(&files.folder(&path)?, files);
        let (_, count) = kills::count(&self.layout, &self.proc, files)?;
        (!files.exhausted).then_some(count)
    }

    /// Every OOM kill on the machine, whichever limit caused it.
    pub fn machine_oom_kills(&self, files: &mut Files) -> Option<i64> {
        kills::of_machine(&self.proc, files)
    }

    pub fn cgroup_ids(&mut self, files: &mut Files) -> CgroupIds {
        let path = self.proc.clone();
        let Some(proc) = files.folder(&path) else {
            return CgroupIds::default();
        };
        self.follow_cgroups(&proc, files);
        let (_, limiting) = self.memory(&proc, None, files);
        let own = memory::own_level(&self.layout.memory, files);
        CgroupIds {
            own: own.and_then(|level| folder_id(level)).unwrap_or(0),
            limiting: limiting.and_then(|level| folder_id(level)).unwrap_or(0),
        }
    }

    /// With the cgroup that has the tightest limit.
    fn memory(
        &self,
        proc: &Folder,
        task: Option<&TaskLimits>,
        files: &mut Files,
    ) -> (Memory, Option<&PathBuf>) {
        let hierarchy = &self.layout.memory;
        let v1 = hierarchy.version == Version::V1;
        let meminfo = self.machine.read(proc, &self.sources.meminfo, v1, files);
        let mut memory = Memory {
            host: meminfo.host,
            commit: meminfo.commit,
            total_mb: meminfo.total_mb,
            ..Memory::default()
        };
        let cgroups = Cgroups {
            hierarchy,
            proc: &self.proc,
            kernel: meminfo.kernel,
        };
        let limiting = cgroups.read(&mut memory, files);

        // An ECS task's limit counts only where the host and every cgroup are looser.
        let task_mb = task.and_then(|task| task.memory_mb).filter(|&task_mb| {
            let cgroups = memory.cgroups.iter().map(|limit| limit.limit_mb);
            cgroups.chain(memory.total_mb).all(|mb| task_mb < mb)
        });
        // A task's limit, or one configured for a container, does not govern the host's usage.
        let shares_meminfo = self.layout.isolated && !self.layout.meminfo_is_a_guests;
        if memory.own_mb.is_none() && (task_mb.is_some() || shares_meminfo) {
            memory.own_mb = cgroups.of_processes(0, files).map(|usage| usage.used_mb);
        }
        if let Some(limit_mb) = task_mb {
            let own = memory.own_mb.map(|used_mb| Usage {
                used_mb,
                reclaimable_mb: memory.own_reclaimable_mb,
            });
            (memory.cgroups).push(Usage::under(own, limit_mb, ecs::VARIABLE.into()));
        }
        (memory, limiting)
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
        self.machine = Machine::new(proc, self.layout.meminfo_is_a_guests, files);
        self.task_limit_files = tasks::limit_files(&self.layout.pids, files);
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
            let cpus = cpus.map_or(quota.cores.count.ceil(), |(count, _)| count as f64);
            let sample = cpu::quota_sample(&self.layout, quota.depth, cpus, files);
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

/// A cgroup has one device and inode in every namespace, and a new inode when it is made again.
fn folder_id(folder: &Path) -> Option<u64> {
    let folder = folder.metadata().ok()?;
    Some(
        rustc_hash::FxBuildHasher
            .hash_one((folder.dev(), folder.ino()))
            .max(1),
    )
}
