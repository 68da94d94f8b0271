//! A container with a memory limit and an OOM killer, on a virtual clock.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use capacity::reading::{Cores, CpuSample, Limit, Memory, Pid, Reading, Watermark};

use crate::workload::{Backlog, Job, Workload};

/// A bare Laravel process, as each worker is.
pub const MANAGER_MB: f64 = 56.0;
const BOOT_SECONDS: f64 = 0.3;

/// `queue:work --sleep`
const POLL_SECONDS: f64 = 3.0;

#[derive(Clone, Debug, Default)]
pub struct Process {
    pub pid: Pid,
    pub side_queue: bool,
    pub started: f64,
    pub own_mb: f64,
    /// Its VmHWM, which knows nothing of children.
    pub peak_mb: f64,
    pub child_mb: f64,
    pub children_run: u32,
    pub draining: bool,
    alive: bool,
    job: Option<Job>,
}

pub struct Container {
    pub workload: Workload,
    pub limit_mb: f64,
    pub now: f64,
    pub jobs: u64,
    pub kills: u64,
    /// Times that the manager was killed with its workers.
    pub restarts: u64,
    /// Usage over time, in MB seconds.
    pub usage: f64,
    backlog: Backlog,
    /// By pid, dead ones too.
    processes: Vec<Process>,
    /// Microseconds, and whose turn it is then.
    events: BinaryHeap<Reverse<(u64, Pid)>>,
    workers_mb: f64,
    watermark_mb: f64,
}

impl Container {
    pub fn new(workload: Workload, limit_mb: f64, seed: u64) -> Self {
        Self {
            workload,
            limit_mb,
            now: 0.0,
            jobs: 0,
            kills: 0,
            restarts: 0,
            usage: 0.0,
            backlog: Backlog::new(workload, seed),
            processes: Vec::new(),
            events: BinaryHeap::new(),
            workers_mb: 0.0,
            watermark_mb: 0.0,
        }
    }

    /// Oldest first, those that are finishing their last job included.
    pub fn workers(&self) -> impl Iterator<Item = &Process> {
        self.processes.iter().filter(|process| process.alive)
    }

    pub fn count(&self, side_queue: bool) -> usize {
        self.workers()
            .filter(|w| w.side_queue == side_queue && !w.draining)
            .count()
    }

    pub fn resize(&mut self, side_queue: bool, target: usize) {
        let live = self
            .processes
            .iter_mut()
            .filter(|w| w.alive && !w.draining && w.side_queue == side_queue);
        live.skip(target).for_each(|worker| worker.draining = true);
        for _ in self.count(side_queue)..target {
            let pid = self.processes.len() as Pid;
            self.processes.push(Process {
                pid,
                side_queue,
                started: self.now,
                alive: true,
                ..Process::default()
            });
            let boot = self.backlog.vary(BOOT_SECONDS);
            self.wake(pid, boot);
        }
    }

    pub fn run_for(&mut self, seconds: f64) {
        let end = self.now + seconds;
        while let Some(&Reverse((at, pid))) = self
            .events
            .peek()
            .filter(|event| event.0.0 as f64 / 1e6 <= end)
        {
            self.events.pop();
            self.advance_to(at as f64 / 1e6);
            if self.processes[pid as usize].alive {
                self.step(pid);
                self.enforce_limit();
            }
        }
        self.advance_to(end);
    }

    /// With CPU to spare.
    pub fn reading(&self) -> Reading {
        let (used_mb, source) = (self.used_mb(), "simulation");
        Reading {
            memory: Memory {
                cgroups: vec![Limit {
                    limit_mb: self.limit_mb,
                    used_mb,
                    reclaimable_mb: 0.0,
                    source: source.into(),
                }],
                own_mb: Some(used_mb),
                watermark: Some(Watermark {
                    peak_mb: self.watermark_mb.max(used_mb),
                    current_mb: used_mb,
                }),
                ..Memory::default()
            },
            cores: Cores {
                count: 256.0,
                source: source.into(),
            },
            cpu: Some(CpuSample::Percent(10.0)),
            spare_tasks: None,
            oom_kills: Some(self.kills as i64),
            oom_group: self.workload == Workload::OomGroup,
            in_container: true,
        }
    }

    fn used_mb(&self) -> f64 {
        MANAGER_MB + self.workers_mb + self.workload.neighbour_mb(self.now, self.limit_mb)
    }

    fn advance_to(&mut self, time: f64) {
        self.usage += self.used_mb() * (time - self.now);
        self.now = time;
    }

    /// A worker ends its peak, or ends its job and takes the next.
    fn step(&mut self, pid: Pid) {
        let worker = &mut self.processes[pid as usize];
        if let Some(job) = worker.job.as_mut().filter(|job| job.extra_mb > 0.0) {
            job.extra_mb = 0.0;
            worker.children_run += u32::from(worker.child_mb > 0.0);
            let wait = job.wait_seconds;
            self.hold(pid, 0.0);
            return self.wake(pid, wait);
        }
        self.jobs += u64::from(worker.job.is_some());
        if worker.draining {
            return self.exit(pid);
        }
        worker.job = self.backlog.pop(self.now, worker.side_queue);
        let (extra_mb, seconds) = match worker.job {
            Some(job) if job.extra_mb > 0.0 => (job.extra_mb, job.peak_seconds),
            Some(job) => (0.0, job.wait_seconds),
            None => (0.0, POLL_SECONDS),
        };
        self.hold(pid, extra_mb);
        self.wake(pid, seconds);
    }

    fn hold(&mut self, pid: Pid, extra_mb: f64) {
        let worker = &mut self.processes[pid as usize];
        let leaked_mb = (self.now - worker.started) * self.workload.leak_mb_per_second();
        self.workers_mb -= worker.own_mb + worker.child_mb;
        worker.child_mb = if self.workload == Workload::Child {
            extra_mb
        } else {
            0.0
        };
        worker.own_mb = self.workload.worker_mb() + leaked_mb + extra_mb - worker.child_mb;
        worker.peak_mb = worker.peak_mb.max(worker.own_mb);
        self.workers_mb += worker.own_mb + worker.child_mb;
    }

    /// The killer takes the largest process. A worker outlives its child, and loses the job.
    fn enforce_limit(&mut self) {
        self.watermark_mb = self.watermark_mb.max(self.used_mb().min(self.limit_mb));
        while self.used_mb() > self.limit_mb {
            if self.workload == Workload::OomGroup {
                let all: Vec<Pid> = self.workers().map(|worker| worker.pid).collect();
                self.kills += all.len() as u64 + 1;
                all.into_iter().for_each(|pid| self.exit(pid));
                (self.restarts, self.watermark_mb) = (self.restarts + 1, 0.0);
                return;
            }
            let size = |worker: &Process| worker.own_mb.max(worker.child_mb);
            let victim = self
                .workers()
                .max_by(|a, b| size(a).total_cmp(&size(b)))
                .unwrap();
            let pid = victim.pid;
            if victim.child_mb > 0.0 {
                self.processes[pid as usize].job = None;
                self.hold(pid, 0.0);
            } else {
                self.exit(pid);
            }
            self.kills += 1;
        }
    }

    fn exit(&mut self, pid: Pid) {
        let worker = &mut self.processes[pid as usize];
        worker.alive = false;
        self.workers_mb -= worker.own_mb + worker.child_mb;
    }

    fn wake(&mut self, pid: Pid, after: f64) {
        self.events
            .push(Reverse((((self.now + after) * 1e6) as u64, pid)));
    }
}
