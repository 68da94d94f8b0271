//! A seeded host, pool and request, put through the real sizing code.

use capacity::admission::need::Need;
use capacity::admission::seat::{Key, Seat, State};
use capacity::manager::cost::Costs;
use capacity::manager::cycle::{Answer, Caller, Cycle, Request};
use capacity::manager::pool::Pool;
use capacity::manager::sample::Sample;
use capacity::reading::{Cores, Limit, Memory, Pid, Reading, Worker};
use capacity::record::{
    self,
    rows::{Class, Workload},
};
use capacity::settings::{Config, LIMIT_KEYS, Limits, Raw};
use capacity::sizing::estimate::{Estimate, Figure, Origin};
use capacity::sizing::resolver::Resolver;
use fastrand::Rng;

pub const NOW: f64 = 1000.0;
pub const APP: Key = 7;
const SEEDS: u64 = 20_000;
pub const WORKLOADS: [&str; 2] = ["redis:mail", "redis:video"];

#[derive(Clone, Debug, Default)]
pub struct Settings {
    limits: [Option<f64>; LIMIT_KEYS.len()],
    pub declared: [Option<f64>; 2],
    pub clustered: bool,
}

impl Settings {
    pub fn key(&mut self, key: &str) -> &mut Option<f64> {
        &mut self.limits[place(key)]
    }
}

impl Config for Settings {
    fn limit(&self, key: &str) -> Raw<'_> {
        self.limits[place(key)].map_or(Raw::Null, Raw::Number)
    }

    fn resources(&self, _: &[u8]) -> [Raw<'_>; 2] {
        self.declared.map(|it| it.map_or(Raw::Null, Raw::Number))
    }

    fn clustered(&self) -> bool {
        self.clustered
    }
}

fn place(key: &str) -> usize {
    LIMIT_KEYS.iter().position(|&known| known == key).unwrap()
}

#[derive(Clone, Debug)]
pub struct Scene {
    pub settings: Settings,
    pub resolver: Resolver,
    pub sample: Sample,
    pub reading: Reading,
    pub cpu_percent: f64,
    pub is_manager: bool,
    /// The caller's list of settling workers, with what each holds.
    pub settling: Option<Vec<(Pid, f64)>>,
    pub request: Request<'static>,
    /// The estimate is the resolver's, and not the one in `request`.
    pub resolves: bool,
}

/// Half of the scenes have workers. A failure prints its seed.
pub fn each_scene(mut check: impl FnMut(u64, Scene, &mut Rng)) {
    for seed in 0..SEEDS {
        let mut rng = Rng::with_seed(seed);
        let workers = if seed % 2 == 0 { 0 } else { rng.u32(1..12) };
        check(seed, Scene::new(workers, &mut rng), &mut rng);
    }
}

/// Spread evenly over the orders of magnitude.
pub fn between(rng: &mut Rng, low: f64, high: f64) -> f64 {
    low * (high / low).powf(rng.f64())
}

pub fn worker(pid: Pid, workload: &str, mb: f64) -> Worker {
    Worker {
        pid,
        workload: workload.into(),
        age: 600.0,
        resident_mb: mb,
        private_mb: mb,
        peak_mb: mb,
        is_wrapped: false,
    }
}

pub fn key(workload: &str) -> Key {
    record::key(APP, workload.as_bytes())
}

impl Scene {
    /// A manager with no worker, in an idle container on a large node. It asks about mail.
    pub fn container(limit_mb: f64, used_mb: f64) -> Self {
        let default = |value| Figure::new(value, Origin::Default);
        let (cpu, memory) = (default(0.2), default(128.0));
        Self {
            settings: Settings::default(),
            resolver: Resolver::default(),
            sample: Sample {
                app: Some(APP),
                ..Sample::default()
            },
            reading: reading((65_536.0, used_mb), Some(limit_mb), used_mb, 64.0),
            cpu_percent: 0.0,
            is_manager: true,
            settling: None,
            request: Request {
                workload: Some(WORKLOADS[0]),
                ..Request::new(0, Estimate { cpu, memory })
            },
            resolves: true,
        }
    }

    /// The workload has run a job of this size, on a quarter of a core.
    pub fn learn(&mut self, workload: &str, idle_mb: f64, job_mb: f64) -> &mut Workload {
        let row = self.sample.workloads.entry(key(workload)).or_default();
        row.idle_mb = idle_mb;
        row.note_job(NOW, job_mb, 1.0, 4.0);
        let mut class = Class::default();
        (class.entry.key, class.runs) = (1, 2);
        // A class with no sample claims exactly the size that it is given.
        row.meet(NOW, &class, job_mb);
        row
    }

    /// Adds a worker of 40 MB that has been in this state for a second.
    pub fn seat(&mut self, workload: &str, state: State, claim_mb: f64) -> &mut Seat {
        self.request.current += 1;
        self.sample.seats.push(Seat {
            app: APP,
            workload: key(workload),
            pid: 1000 + self.request.current as Pid,
            state,
            since: NOW - 1.0,
            seen_at: NOW,
            waited_at: if state == State::Waiting { NOW } else { 0.0 },
            clean_mb: 40.0,
            resting_mb: 40.0,
            need: Need::exactly(claim_mb),
            ..Seat::default()
        });
        self.sample.seats.last_mut().unwrap()
    }

    pub fn silent(&mut self, worker: Worker) {
        self.request.current += 1;
        self.sample.silent.push(worker);
    }

    fn new(workers: Pid, rng: &mut Rng) -> Self {
        let mut scene = Self::container(0.0, 0.0);
        scene.reading = idle_host(rng);
        let (low_mb, high_mb) = (between(rng, 20.0, 120.0), between(rng, 120.0, 500.0));
        let (busy, reporting) = (rng.f64(), rng.choice([0.0, 0.8, 1.0]).unwrap());
        for pid in 1..=workers {
            let workload = WORKLOADS[rng.usize(..2)];
            let held_mb = if rng.f64() < busy { high_mb } else { low_mb };
            add_usage(&mut scene.reading, held_mb);
            if rng.f64() < reporting {
                let states = [State::Idle, State::Running, State::Running, State::Waiting];
                scene.learn(workload, low_mb, high_mb - low_mb);
                let seat = scene.seat(workload, rng.choice(states).unwrap(), high_mb - low_mb);
                seat.growth_mb = held_mb - low_mb;
            } else {
                scene.silent(Worker {
                    age: between(rng, 0.1, 600.0),
                    peak_mb: if rng.bool() { high_mb } else { held_mb },
                    ..worker(pid, workload, held_mb)
                });
            }
        }

        let mut settings = Settings {
            clustered: rng.u8(..4) == 0,
            ..Settings::default()
        };
        for key in ["max_cpu_percent", "max_memory_percent"] {
            *settings.key(key) = Some(rng.u8(50..=100).into());
        }
        *settings.key("memory_limit_mb") = (rng.u8(..4) == 0).then(|| between(rng, 256.0, 16e3));

        let origins = [Origin::Measured, Origin::Config, Origin::Default];
        let estimate = Estimate {
            cpu: Figure::new(between(rng, 0.005, 1.0), origins[rng.usize(..3)]),
            memory: Figure::new(between(rng, 8.0, 800.0), origins[rng.usize(..3)]),
        };
        let current = match workers {
            0 => rng.i64(0..8),
            _ => workers.into(),
        };
        Self {
            settings,
            cpu_percent: rng.f64() * 100.0,
            is_manager: rng.bool(),
            settling: (rng.bool()).then(|| (0..rng.u32(..6)).map(|pid| (pid, low_mb)).collect()),
            request: Request {
                workload: (rng.u8(..4) > 0).then_some(WORKLOADS[0]),
                hold: (rng.u8(..10) == 0).then_some(current),
                ..Request::new(current, estimate)
            },
            resolves: false,
            ..scene
        }
    }

    pub fn answer(&self) -> Answer {
        self.in_one_cycle(&[self.request]).remove(0)
    }

    pub fn in_one_cycle(&self, requests: &[Request]) -> Vec<Answer> {
        let limits = Limits::read(&self.settings, &mut Vec::new());
        let pool = Pool::new(
            NOW,
            self.sample.clone(),
            limits.settle_seconds,
            &Pool::default(),
        );
        let costs = Costs {
            config: &self.settings,
            limits: &limits,
            resolver: &self.resolver,
            pool: &pool,
            host_mb: None,
        };
        let settling = self.settling.iter().flatten().copied();
        let caller = Caller {
            is_manager: self.is_manager,
            host_workers: self.request.host_workers.unwrap_or(self.request.current),
            resident_mb: settling.clone().filter(|(_, mb)| mb.is_finite()).collect(),
        };
        let mut cycle = Cycle::new(NOW, self.reading.clone(), self.cpu_percent, caller, &costs);
        let pids: Vec<Option<Pid>> = settling.map(|(pid, _)| Some(pid)).collect();
        let answer = |request: &Request| {
            let mut request = Request {
                settling: self.settling.as_ref().map(|_| pids.as_slice()),
                ..*request
            };
            if self.resolves {
                let of_workload = request.workload.map(|workload| costs.of(workload).estimate);
                request.estimate = of_workload.unwrap_or_else(|| costs.of_any());
            }
            cycle.calculate(&request, &costs)
        };
        requests.iter().map(answer).collect()
    }
}

/// Memory that our cgroup holds, and so the host too.
pub fn add_usage(reading: &mut Reading, mb: f64) {
    let memory = &mut reading.memory;
    for limit in memory.cgroups.iter_mut().chain(&mut memory.host) {
        limit.used_mb += mb;
    }
    memory.own_mb = memory.own_mb.map(|own_mb| own_mb + mb);
}

fn idle_host(rng: &mut Rng) -> Reading {
    let host_mb = between(rng, 1024.0, 65_536.0);
    let own_mb = between(rng, 30.0, 300.0);
    let host = (host_mb, own_mb + host_mb * rng.f64() * 0.9);
    let limit_mb = (rng.u8(..4) > 0).then(|| between(rng, 256.0, host_mb));
    reading(host, limit_mb, own_mb, between(rng, 0.25, 256.0))
}

/// `host` is its total and its usage.
fn reading(host: (f64, f64), limit_mb: Option<f64>, own_mb: f64, cores: f64) -> Reading {
    let limit = |source: &str, (limit_mb, used_mb)| Limit {
        limit_mb,
        used_mb,
        reclaimable_mb: 0.0,
        source: source.into(),
    };
    Reading {
        memory: Memory {
            host: Some(limit("meminfo", host)),
            cgroups: Vec::from_iter(limit_mb.map(|mb| limit("memory.max", (mb, own_mb)))),
            own_mb: Some(own_mb),
            total_mb: Some(host.0),
            ..Memory::default()
        },
        cores: Cores {
            count: cores,
            source: "cpu.max".into(),
        },
        cpu: None,
        spare_tasks: None,
        oom_kills: Some(0),
        oom_group: false,
        in_container: true,
    }
}
