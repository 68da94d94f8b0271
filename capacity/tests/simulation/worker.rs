//! `queue:work --sleep=3 --max-time=3600`, making the calls that the extension's PHP makes.

use capacity::admission::seat::{Key, Seat};
use capacity::reading::Pid;
use capacity::record::{self, rows::Label};
use capacity::worker::{
    self, Answer, BOOT_POLL_SECONDS, Booting, Claimant, Ending, Head, Role, Run,
};

use crate::container::{UPTIME, World};
use crate::workload::{Job, Place, Workload};

pub const APP: Key = 1;
pub const CGROUP: Key = 2;
pub const MANAGER: Pid = 100;

const BOOT_SECONDS: f64 = 0.3;
const EXIT_SECONDS: f64 = 0.05;
const SLEEP_SECONDS: f64 = 3.0;
const MAX_SECONDS: f64 = 3600.0;
const ROUND_TRIP_SECONDS: f64 = 0.001;

/// A job takes its memory in two steps, and the sampler sees each a moment later.
const RAMP_SECONDS: f64 = 0.1;
const SAMPLER_SECONDS: f64 = 0.02;
const HEARTBEAT_SECONDS: f64 = 1.0;

#[derive(Clone, Debug, PartialEq)]
enum Step {
    Announce,
    Boot,
    Ask,
    Look(usize),
    AskWith(Vec<Key>),
    Pop,
    Work,
    Exit,
}

pub struct Process {
    pub queue: usize,
    pub started: f64,
    pub draining: bool,
    /// Its VmHWM, which knows nothing of children.
    pub high_water_mb: f64,
    pub place: Option<usize>,
    seat: Seat,
    has_admission: bool,
    booting: Option<Booting>,
    claimant: Option<Claimant>,
    next: Step,
    resting_mb: f64,
    job: Option<Running>,
}

struct Running {
    job: Job,
    began: f64,
    extra_mb: f64,
    /// The most that the sampler has seen.
    peak_mb: f64,
    lost_child: bool,
}

pub fn workload_name(queue: usize) -> String {
    format!("redis:{queue}")
}

impl Process {
    pub fn new(pid: Pid, queue: usize, now: f64, has_admission: bool) -> Self {
        Self {
            queue,
            started: now,
            draining: false,
            high_water_mb: 0.0,
            place: None,
            seat: Seat {
                cgroup: CGROUP,
                pool: CGROUP,
                pid,
                parent: MANAGER,
                ..Seat::default()
            },
            has_admission,
            booting: None,
            claimant: None,
            next: Step::Announce,
            resting_mb: 0.0,
            job: None,
        }
    }

    pub fn class(&self) -> Option<&'static str> {
        Some(self.job.as_ref()?.job.class)
    }

    pub fn extra_mb_in(&self, place: Place) -> f64 {
        let running = self
            .job
            .as_ref()
            .filter(|running| running.job.place == place);
        running.map_or(0.0, |running| running.extra_mb)
    }

    pub fn own_mb(&self) -> f64 {
        self.resting_mb + self.extra_mb_in(Place::Worker)
    }

    pub fn total_mb(&self) -> f64 {
        self.resting_mb + self.job.as_ref().map_or(0.0, |running| running.extra_mb)
    }

    /// Returns what the child held.
    pub fn lose_child(&mut self) -> f64 {
        let running = self.job.as_mut().unwrap();
        running.lost_child = true;
        std::mem::take(&mut running.extra_mb)
    }

    /// Returns the seconds until its next step, or `None` once it has exited.
    pub fn step(&mut self, world: &mut World) -> Option<f64> {
        world.record.place = self.place;
        let (next, pause) = self.take_step(world)?;
        (self.next, self.place) = (next, world.record.place);
        self.high_water_mb = self.high_water_mb.max(self.own_mb());
        Some(pause)
    }

    fn take_step(&mut self, world: &mut World) -> Option<(Step, f64)> {
        let (now, queue) = (world.now + UPTIME, self.queue);
        Some(match std::mem::replace(&mut self.next, Step::Exit) {
            Step::Announce => {
                if self.has_admission && self.booting.is_none() {
                    self.booting = Some(Claimant::announce(now, self.seat, &mut world.record));
                }
                match self
                    .booting
                    .is_some_and(|it| it.must_wait(now, &mut world.record))
                {
                    true => (Step::Announce, BOOT_POLL_SECONDS),
                    false => (Step::Boot, world.backlogs[queue].vary(BOOT_SECONDS)),
                }
            }
            Step::Boot => {
                self.resting_mb = world.workload.worker_mb();
                let role = Role {
                    app: APP,
                    workload: workload_name(queue),
                    daemon: true,
                    managed: true,
                };
                self.claimant =
                    (self.has_admission).then(|| Claimant::new(self.seat, role, self.resting_mb));
                (Step::Ask, 0.0)
            }
            Step::Ask if self.draining || world.now - self.started >= MAX_SECONDS => {
                self.stop(world)
            }
            Step::Ask => self.ask(world, Head::NotLooked),
            Step::Look(count) => {
                let jobs = world.backlogs[queue].look(world.now, count);
                let classes =
                    Vec::from_iter(jobs.map(|job| record::key(APP, job.class.as_bytes())));
                if classes.is_empty() {
                    return Some(self.sleep(world));
                }
                (Step::AskWith(classes), ROUND_TRIP_SECONDS / 2.0)
            }
            Step::AskWith(classes) => self.ask(world, Head::Classes(&classes)),
            Step::Pop => match world.backlogs[queue].pop(world.now) {
                Some(job) => self.begin(world, job),
                None => self.sleep(world),
            },
            Step::Work => self.work(world),
            Step::Exit => return None,
        })
    }

    fn ask(&mut self, world: &mut World, head: Head) -> (Step, f64) {
        let (now, queue) = (world.now + UPTIME, self.queue as Key + 1);
        let answer = self.claimant.as_mut().map_or(Answer::Pop, |claimant| {
            claimant.notices.clear();
            claimant.ask(now, queue, head, &mut world.record, &mut world.kernel)
        });
        match answer {
            Answer::Pop => (Step::Pop, 2.0 * ROUND_TRIP_SECONDS),
            Answer::Look(count) => (Step::Look(count), ROUND_TRIP_SECONDS / 2.0),
            Answer::Wait(seconds) => (Step::Ask, seconds),
            Answer::Leave => {
                world.outcome.exits += 1;
                self.stop(world)
            }
        }
    }

    fn sleep(&mut self, world: &mut World) -> (Step, f64) {
        if let Some(claimant) = &mut self.claimant {
            claimant.found_empty(world.now + UPTIME, &mut world.record);
        }
        (Step::Ask, SLEEP_SECONDS)
    }

    fn stop(&mut self, world: &mut World) -> (Step, f64) {
        if let Some(claimant) = &mut self.claimant {
            claimant.leave(world.now + UPTIME, &mut world.record);
        }
        (Step::Exit, EXIT_SECONDS)
    }

    fn begin(&mut self, world: &mut World, job: Job) -> (Step, f64) {
        if let Some(claimant) = &mut self.claimant {
            let named = worker::Job {
                class: job.class,
                label: Label::default(),
            };
            claimant.begin(world.now + UPTIME, &named, &mut world.record);
        }
        self.job = Some(Running {
            job,
            began: world.now,
            extra_mb: 0.0,
            peak_mb: 0.0,
            lost_child: false,
        });
        self.work(world)
    }

    fn work(&mut self, world: &mut World) -> (Step, f64) {
        let (now, running) = (world.now + UPTIME, self.job.as_mut().unwrap());
        let (job, age) = (running.job, world.now - running.began);
        if let Some(claimant) = &mut self.claimant {
            let seen_mb = if job.place == Place::Tmpfs {
                0.0
            } else {
                running.extra_mb
            };
            running.peak_mb = running.peak_mb.max(seen_mb);
            if running.lost_child {
                claimant.lose_child(now, &mut world.record, &mut world.kernel);
            } else if claimant.has_news(now, seen_mb) {
                claimant.grow(
                    now,
                    (seen_mb, running.peak_mb),
                    &mut world.record,
                    &mut world.kernel,
                );
            }
        }
        let peak_ends = job.lead_seconds + job.peak_seconds;
        let stages = [
            (job.lead_seconds, 0.0),
            (job.lead_seconds + RAMP_SECONDS, job.mb / 2.0),
            (peak_ends, job.mb),
            (peak_ends + job.tail_seconds, 0.0),
        ];
        let stage = stages.into_iter().find(|&(until, _)| age < until);
        let Some((until, extra_mb)) = stage.filter(|_| !running.lost_child) else {
            return self.finish(world);
        };
        let has_changed = std::mem::replace(&mut running.extra_mb, extra_mb) != extra_mb;
        let look_in = match has_changed {
            _ if self.claimant.is_none() => f64::INFINITY,
            true => SAMPLER_SECONDS,
            false => HEARTBEAT_SECONDS,
        };
        (Step::Work, look_in.min(until - age + 1e-6))
    }

    fn finish(&mut self, world: &mut World) -> (Step, f64) {
        let running = self.job.take().unwrap();
        let leaked_mb = (world.now - running.began) * world.workload.leak_mb_per_second();
        self.resting_mb += leaked_mb;
        if let Some(claimant) = &mut self.claimant {
            let run = Run {
                peak_mb: running.peak_mb + leaked_mb,
                resting_mb: self.resting_mb,
                cpu_seconds: 0.0,
                ending: if running.lost_child {
                    Ending::Failed
                } else {
                    Ending::Completed
                },
            };
            claimant.finish(world.now + UPTIME, run, &mut world.record);
        }
        if !running.lost_child {
            world.outcome.jobs[self.queue] += 1;
            if !world.measured.contains(&running.job.class) {
                world.measured.push(running.job.class);
            }
        }
        if world.workload == Workload::OneJobWorkers {
            return self.stop(world);
        }
        (Step::Ask, 0.0)
    }
}
