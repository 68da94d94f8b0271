//! A seeded host, pool and request, put through the real sizing code.

use std::path::Path;

use capacity::monitor::{Context, Monitor};
use capacity::reading::{
    Cores, CpuSample, CpuTime, Limit, Memory, Pid, Reading, Watermark, Worker,
};
use capacity::settings::{Config, LIMIT_KEYS, Raw};
use capacity::sizing::calculator::{Calculator, Capacity, Request};
use capacity::sizing::estimate::{Estimate, Figure, Origin};
use capacity::sizing::resolver::Resolver;
use fastrand::Rng;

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
    /// The cycles before this one, five seconds apart.
    past: Vec<(Vec<Worker>, Reading)>,
    pub workers: Vec<Worker>,
    pub reading: Reading,
    /// The caller's list of settling workers, with what each holds.
    pub settling: Option<Vec<(Pid, f64)>>,
    pub request: Request<'static>,
    /// The estimate is the resolver's, and not the one in `request`.
    pub resolves: bool,
}

/// Half of the scenes have a watched pool. A failure prints its seed.
pub fn each_scene(mut check: impl FnMut(u64, Scene, &mut Rng)) {
    for seed in 0..SEEDS {
        let mut rng = Rng::with_seed(seed);
        let cycles = if seed % 2 == 0 { 0 } else { rng.usize(1..30) };
        check(seed, Scene::new(cycles, &mut rng), &mut rng);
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
        age: 0.0,
        resident_mb: mb,
        swapped_mb: 0.0,
        peak_mb: mb,
        descendants: 0,
        cpu: None,
    }
}

impl Scene {
    fn new(cycles: usize, rng: &mut Rng) -> Self {
        let idle = idle_host(rng);
        let (mut past, mut workers, mut kills) = (Vec::new(), Vec::new(), 0);
        let (low_mb, high_mb) = (between(rng, 20.0, 120.0), between(rng, 120.0, 500.0));
        let (busy, forks) = (rng.f64(), rng.u8(..4) == 0);
        for cycle in 0..cycles as Pid {
            workers.retain(|_| rng.u8(..12) > 0);
            if rng.bool() {
                workers.push(worker(cycle + 1, WORKLOADS[rng.usize(..2)], low_mb));
            }
            for worker in &mut workers {
                worker.age += 5.0;
                worker.resident_mb = if rng.f64() < busy { high_mb } else { low_mb };
                worker.peak_mb = worker.peak_mb.max(worker.resident_mb);
                worker.cpu = Some(CpuTime {
                    own: worker.age * busy / 2.0,
                    children: if forks { worker.age / 10.0 } else { 0.0 },
                });
            }
            kills += i64::from(rng.u8(..40) == 0);
            let mut reading = idle.clone();
            let pool_mb: f64 = workers.iter().map(|worker| worker.resident_mb).sum();
            add_usage(&mut reading, pool_mb + between(rng, 1.0, 200.0));
            reading.oom_kills = Some(kills);
            reading.memory.watermark = reading.memory.own_mb.map(|current_mb| Watermark {
                current_mb,
                peak_mb: current_mb * 1.5,
            });
            past.push((workers.clone(), reading));
        }
        let (workers, reading) = past.pop().unwrap_or((Vec::new(), idle));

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
        let current = match cycles {
            0 => rng.i64(0..8),
            _ => workers.len() as i64,
        };
        Self {
            settings,
            resolver: Resolver::default(),
            settling: (rng.bool()).then(|| (0..rng.u32(..6)).map(|pid| (pid, low_mb)).collect()),
            request: Request {
                workload: (rng.u8(..4) > 0).then_some(WORKLOADS[0]),
                oom_ceiling: (rng.u8(..10) == 0).then_some(current),
                manager: rng.bool(),
                ..Request::new(current, estimate)
            },
            resolves: false,
            past,
            workers,
            reading,
        }
    }

    pub fn remembers_workers(&self) -> bool {
        self.past.iter().any(|(workers, _)| !workers.is_empty())
    }

    pub fn capacity(&self) -> Capacity {
        // Nothing is under this root, so the only workers are those that are handed in.
        let mut monitor = Monitor::new(Path::new("/dev/null"), None);
        let mut calculator = Calculator::default();
        let mut context = Context {
            now: 0.0,
            config: &self.settings,
            resolver: &self.resolver,
            manager: self.request.manager,
        };
        let past = self
            .past
            .iter()
            .map(|(workers, reading)| (workers, reading));
        for (workers, reading) in past.chain([(&self.workers, &self.reading)]) {
            context.now += 5.0;
            monitor.observe(context.now, workers.clone());
            monitor.refresh(&context, &mut calculator, Some(reading.clone()));
        }
        let settling = self.settling.iter().flatten().copied();
        calculator.finish_refresh(context.now, settling.clone());

        let pids: Vec<Option<Pid>> = settling.map(|(pid, _)| Some(pid)).collect();
        let mut request = Request {
            settling: self.settling.as_ref().map(|_| pids.as_slice()),
            ..self.request
        };
        if self.resolves {
            request.estimate = match request.workload {
                Some(_) => monitor.resolve(&context, b"redis", b"mail"),
                None => monitor.host_estimate(&context),
            };
        }
        monitor.calculate(&context, &calculator, request).unwrap()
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
    let limit = |source: &str, limit_mb, used_mb| Limit {
        limit_mb,
        used_mb,
        reclaimable_mb: 0.0,
        source: source.into(),
    };
    let cgroup = limit("memory.max", between(rng, 256.0, host_mb), own_mb);
    Reading {
        memory: Memory {
            host: Some(limit(
                "meminfo",
                host_mb,
                own_mb + host_mb * rng.f64() * 0.9,
            )),
            cgroups: (rng.u8(..4) > 0).then_some(cgroup).into_iter().collect(),
            own_mb: Some(own_mb),
            total_mb: Some(host_mb),
            ..Memory::default()
        },
        cores: Cores {
            count: between(rng, 0.25, 256.0),
            source: "cpu.max".into(),
        },
        cpu: Some(CpuSample::Percent(rng.f64() * 100.0)),
        spare_tasks: None,
        oom_kills: Some(0),
        oom_group: rng.bool(),
        in_container: true,
    }
}
