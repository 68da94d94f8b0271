//! A container with a memory limit and an OOM killer, on a virtual clock.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use capacity::admission::margin_mb;
use capacity::reading::Pid;
use capacity::worker::{Counters, Gauges, Room};
use fastrand::Rng;

use crate::record::Tables;
use crate::worker::Process;
use crate::workload::{Backlog, Demand, Place, Workload};

/// A bare Laravel process, as each worker is.
pub const MANAGER_MB: f64 = 56.0;

/// The record's clock is the host's uptime.
pub const UPTIME: f64 = 1000.0;

#[derive(Clone, Debug, Default)]
pub struct Outcome {
    /// By queue.
    pub jobs: Vec<u64>,
    pub kills: u64,
    /// The kills while a class ran that had never finished, and the seconds in which they came.
    pub first_sight_kills: u64,
    pub first_sight_rounds: u64,
    /// Workers that left to give memory back.
    pub exits: u64,
}

/// What the kernel counts.
#[derive(Clone, Copy)]
pub struct Kernel {
    pub limit_mb: f64,
    pub others_mb: f64,
    pub workers_mb: f64,
    pub kills: i64,
}

impl Kernel {
    pub fn used_mb(&self) -> f64 {
        self.others_mb + self.workers_mb
    }
}

impl Gauges for Kernel {
    fn room(&mut self) -> Option<Room> {
        Some(Room {
            limit_mb: self.limit_mb,
            configured_mb: None,
            free_mb: self.limit_mb - margin_mb(self.limit_mb) - self.used_mb(),
        })
    }

    fn kills(&mut self) -> Counters {
        Counters {
            in_cgroup: self.kills,
            on_machine: self.kills,
            counts_strangers: false,
        }
    }
}

/// All that a worker can touch.
pub struct World {
    pub workload: Workload,
    pub now: f64,
    pub kernel: Kernel,
    pub record: Tables,
    pub backlogs: Vec<Backlog>,
    pub outcome: Outcome,
    /// The classes of which a job has finished.
    pub measured: Vec<&'static str>,
}

pub struct Container {
    pub world: World,
    pub queues: Vec<Demand>,
    /// Times that the manager was killed with its workers.
    pub restarts: u64,
    /// Usage over time, in MB seconds.
    pub usage: f64,
    /// Oldest first.
    pub workers: BTreeMap<Pid, Process>,
    has_admission: bool,
    next_pid: Pid,
    killed_at: f64,
    /// Microseconds, and whose turn it is then.
    events: BinaryHeap<Reverse<(u64, Pid)>>,
}

impl Container {
    pub fn new(workload: Workload, limit_mb: f64, seed: u64, has_admission: bool) -> Self {
        let (queues, mut rng) = (workload.queues(limit_mb), Rng::with_seed(seed));
        let backlog = |queue| Backlog::new(workload, queue, queue + 1 == queues.len(), rng.fork());
        let others_mb = MANAGER_MB + workload.neighbour_mb(0.0, limit_mb);
        Self {
            world: World {
                workload,
                now: 0.0,
                kernel: Kernel {
                    limit_mb,
                    others_mb,
                    workers_mb: 0.0,
                    kills: 0,
                },
                record: Tables::default(),
                backlogs: (0..queues.len()).map(backlog).collect(),
                outcome: Outcome {
                    jobs: vec![0; queues.len()],
                    ..Outcome::default()
                },
                measured: Vec::new(),
            },
            queues,
            restarts: 0,
            usage: 0.0,
            workers: BTreeMap::new(),
            has_admission,
            next_pid: 1000,
            killed_at: f64::NEG_INFINITY,
            events: BinaryHeap::new(),
        }
    }

    /// Those that the manager counts.
    pub fn active(&self) -> impl Iterator<Item = (Pid, &Process)> {
        let workers = self.workers.iter().map(|(&pid, worker)| (pid, worker));
        workers.filter(|(_, worker)| !worker.draining)
    }

    pub fn count(&self, queue: usize) -> usize {
        self.active()
            .filter(|(_, worker)| worker.queue == queue)
            .count()
    }

    /// What the queue's strategy wants now.
    pub fn wanted(&self, queue: usize) -> usize {
        let Demand { min, wanted } = self.queues[queue];
        if self.world.workload.has_jobs(self.world.now) {
            wanted
        } else {
            min
        }
    }

    pub fn resize(&mut self, queue: usize, target: usize) {
        let count = self.count(queue);
        let ours = self
            .workers
            .values_mut()
            .filter(|w| w.queue == queue && !w.draining);
        ours.take(count.saturating_sub(target))
            .for_each(|worker| worker.draining = true);
        for _ in count..target {
            self.next_pid += 1;
            let worker = Process::new(self.next_pid, queue, self.world.now, self.has_admission);
            self.workers.insert(self.next_pid, worker);
            self.wake(self.next_pid, 0.03);
        }
    }

    pub fn run_for(&mut self, seconds: f64) {
        let end = self.world.now + seconds;
        while let Some(&Reverse((at, pid))) = self
            .events
            .peek()
            .filter(|event| event.0.0 as f64 / 1e6 <= end)
        {
            self.events.pop();
            self.advance_to(at as f64 / 1e6);
            if let Some(worker) = self.workers.get_mut(&pid) {
                let before_mb = worker.total_mb();
                let pause = worker.step(&mut self.world);
                self.world.kernel.workers_mb += worker.total_mb() - before_mb;
                match pause {
                    Some(seconds) => self.wake(pid, seconds),
                    None => self.end(pid),
                }
            }
            self.enforce_limit();
        }
        self.advance_to(end);
    }

    fn advance_to(&mut self, time: f64) {
        let world = &mut self.world;
        self.usage += world.kernel.used_mb() * (time - world.now);
        world.now = time;
        world.kernel.others_mb =
            MANAGER_MB + world.workload.neighbour_mb(time, world.kernel.limit_mb);
    }

    /// The killer takes the largest process. A worker outlives its child, and loses the job.
    fn enforce_limit(&mut self) {
        while self.world.kernel.used_mb() > self.world.kernel.limit_mb {
            let is_new = |worker: &Process| {
                worker
                    .class()
                    .is_some_and(|it| !self.world.measured.contains(&it))
            };
            let at_first_sight = self.workers.values().any(is_new);
            let mut kills = 1;
            if self.world.workload == Workload::OomGroup {
                kills += self.workers.len() as u64;
                Vec::from_iter(self.workers.keys().copied())
                    .into_iter()
                    .for_each(|pid| self.end(pid));
                self.restarts += 1;
            } else {
                self.kill_largest();
            }
            let (outcome, now) = (&mut self.world.outcome, self.world.now);
            outcome.kills += kills;
            self.world.kernel.kills += kills as i64;
            if at_first_sight {
                outcome.first_sight_kills += kills;
                outcome.first_sight_rounds += u64::from(now - self.killed_at > 1.0);
                self.killed_at = now;
            }
        }
    }

    fn kill_largest(&mut self) {
        let size = |worker: &Process| worker.own_mb().max(worker.extra_mb_in(Place::Child));
        let (&pid, victim) = (self.workers.iter_mut())
            .max_by(|a, b| size(a.1).total_cmp(&size(b.1)))
            .unwrap();
        if victim.extra_mb_in(Place::Child) > victim.own_mb() {
            self.world.kernel.workers_mb -= victim.lose_child();
        } else {
            self.end(pid);
        }
    }

    fn end(&mut self, pid: Pid) {
        let worker = self.workers.remove(&pid).unwrap();
        self.world.kernel.workers_mb -= worker.total_mb();
        self.world.record.unlock(worker.place);
    }

    fn wake(&mut self, pid: Pid, after: f64) {
        let at = ((self.world.now + after) * 1e6).ceil() as u64;
        self.events.push(Reverse((at, pid)));
    }
}
