//! What a sample says of the pool and of each workload.

use rustc_hash::FxHashMap;

use super::cost;
use super::sample::Sample;
use crate::admission::CALM_SECONDS;
use crate::admission::need::{Demand, Need};
use crate::admission::seat::{Key, Seat, State};
use crate::reading::{Pid, Worker};
use crate::record::{self, rows::Workload};
use crate::sizing::estimate::TypicalPeak;

/// A worker that has not reported by this age is taken never to.
const STARTING_SECONDS: f64 = 10.0;

/// A peak that has not grown by this factor for this long has stopped growing.
const GROWTH: f64 = 1.05;
const STEADY_SECONDS: f64 = 1.0;

#[derive(Clone, Debug, Default)]
pub struct Pool {
    /// Each silent worker's peak is the highest of all the samples that it was in.
    pub sample: Sample,
    pub crews: FxHashMap<Key, Crew>,
    /// Workers that have a seat, and do not know their workload yet.
    pub booting: usize,
    /// These two are the sums of the crews'.
    pub waiting: usize,
    pub room_for: Option<usize>,
    /// The most that a worker of the app holds once it has booted.
    pub idle_mb: Option<f64>,
    pub typical: cost::Typical,
    /// The workload of each worker that reports, or of the last ones. A host that forgot them would
    /// look roomier than the one that has them now, and a cluster would move them to and fro.
    pub served: Vec<Key>,
    growth: FxHashMap<Pid, Growth>,
}

/// Our workers of one workload.
#[derive(Clone, Copy, Debug, Default)]
pub struct Crew {
    pub workers: usize,
    pub waiting: usize,
    /// How many more it could use, where spare workers have lately left it.
    pub room_for: Option<usize>,
    /// Those that have had time to report, and have not.
    pub failing_to_report: usize,
    /// Of the silent ones.
    pub peak: Option<TypicalPeak>,
    /// A silent one has finished booting.
    pub has_booted: bool,
}

#[derive(Clone, Copy, Debug)]
struct Growth {
    age: f64,
    peak_mb: f64,
    /// When the peak last grew, and to what.
    grew: (f64, f64),
    has_stopped: bool,
}

impl Growth {
    fn new(now: f64, worker: &Worker, before: Option<Self>) -> Self {
        // A younger worker with the same pid is another one.
        let before = before.filter(|before| before.age <= worker.age);
        let peak_mb = before.map_or(worker.peak_mb, |it| it.peak_mb.max(worker.peak_mb));
        let grew = before
            .map(|it| it.grew)
            .filter(|it| peak_mb <= it.1 * GROWTH);
        let grew = grew.unwrap_or((now, peak_mb));
        Self {
            age: worker.age,
            peak_mb,
            grew,
            has_stopped: now - grew.0 >= STEADY_SECONDS || before.is_some_and(|it| it.has_stopped),
        }
    }
}

impl Pool {
    pub fn new(now: f64, mut sample: Sample, settle_seconds: i64, previous: &Self) -> Self {
        let mut crews: FxHashMap<Key, Crew> = FxHashMap::default();
        for seat in sample.seats.iter().filter(|seat| seat.is_worker()) {
            let crew = crews.entry(seat.workload).or_default();
            crew.workers += 1;
            crew.waiting += usize::from(waits(seat, now));
        }

        let mut growth = FxHashMap::default();
        let mut peaks: FxHashMap<Key, (Vec<f64>, Vec<f64>)> = FxHashMap::default();
        for worker in &mut sample.silent {
            let grown = Growth::new(now, worker, previous.growth.get(&worker.pid).copied());
            growth.insert(worker.pid, grown);
            worker.peak_mb = grown.peak_mb;

            let key = key(sample.app, &worker.workload);
            let has_settled = worker.age >= settle_seconds as f64;
            let crew = crews.entry(key).or_default();
            crew.workers += 1;
            crew.failing_to_report += usize::from(fails_to_report(worker));
            // With a settling time of 0, a worker that has just been spawned has not booted.
            crew.has_booted |= grown.has_stopped || (has_settled && worker.age >= STEADY_SECONDS);
            let (settled, young) = peaks.entry(key).or_default();
            (if has_settled { settled } else { young }).push(worker.peak_mb);
        }
        for (key, (mut settled, young)) in peaks {
            let workers = young.len() as i64;
            let highest = young.into_iter().reduce(f64::max);
            crews.entry(key).or_default().peak =
                TypicalPeak::of(&mut settled).or(highest.map(|mb| TypicalPeak { mb, workers }));
        }

        for (key, crew) in &mut crews {
            let useful = sample
                .workloads
                .get(key)
                .and_then(|row| row.useful_workers(now));
            crew.room_for = useful.map(|workers| workers.saturating_sub(crew.workers));
        }

        let working = sample.seats.iter().filter(|seat| seat.is_worker());
        let mut served = Vec::from_iter(working.map(|seat| seat.workload));
        if crews.is_empty() {
            served.clone_from(&previous.served);
        }
        let seats = sample.seats.iter().chain(&sample.neighbours);
        let of_app = seats.filter(|seat| seat.is_worker() && Some(seat.app) == sample.app);
        Self {
            booting: sample.seats.iter().filter(|s| !s.is_worker()).count(),
            room_for: (crews
                .values()
                .map(|crew| crew.room_for)
                .sum::<Option<usize>>())
            .filter(|_| !crews.is_empty()),
            waiting: crews.values().map(|crew| crew.waiting).sum(),
            idle_mb: of_app.map(|seat| seat.clean_mb).reduce(f64::max),
            typical: cost::Typical::of(&sample, &served),
            served,
            sample,
            crews,
            growth,
        }
    }

    pub fn key(&self, workload: &str) -> Key {
        key(self.sample.app, workload)
    }

    pub fn crew(&self, key: Key) -> Crew {
        self.crews.get(&key).copied().unwrap_or_default()
    }

    pub fn row(&self, key: Key) -> Option<&Workload> {
        self.sample.workloads.get(&key)
    }

    pub fn failing_to_report(&self) -> usize {
        self.crews.values().map(|crew| crew.failing_to_report).sum()
    }

    /// What jobs and booting workers have claimed and not yet taken, of the `free_mb` in a reading.
    pub fn untaken_claims_mb(&self, now: f64, free_mb: f64) -> f64 {
        let claim = |seat: &Seat| match seat.state {
            State::Running => Some(seat.need),
            State::Booting | State::Reserved if seat.is_responsive(now) => Some(seat.need),
            // Its claim is for any job at all, and is about to shrink.
            State::Popping => Some(Need::exactly(self.row(seat.workload)?.job_mb)),
            _ => None,
        };
        let claimed_mb = Demand::from_iter(self.seats().filter_map(claim)).mb();
        let sum = |mb: fn(&Seat) -> f64| self.seats().map(mb).sum::<f64>();
        // A seat may not show yet what its job has just freed. The workers' capacity allows for that.
        let room_mb = self.sample.capacity_mb.unwrap_or(f64::INFINITY) - sum(|s| s.resting_mb);
        let untaken_mb =
            (claimed_mb - sum(|seat| seat.growth_mb)).max(free_mb - room_mb + claimed_mb);
        untaken_mb.clamp(0.0, claimed_mb)
    }

    /// The room that one heaviest claim needs, once the largest that is running has ended.
    pub fn heaviest_claim_mb(&self, now: f64, limit_mb: f64) -> f64 {
        let heaviest = (self.seats()).filter_map(|seat| self.row(seat.workload)?.expected(now));
        let heaviest_mb = heaviest.map(|need| need.worst_mb).fold(0.0, f64::max);
        let running = self.seats().filter(|seat| seat.state == State::Running);
        let running_mb = running.map(|seat| seat.need.worst_mb).fold(0.0, f64::max);
        (heaviest_mb.min(limit_mb / 2.0) - running_mb).max(0.0)
    }

    fn seats(&self) -> impl Iterator<Item = &Seat> {
        self.sample.seats.iter().chain(&self.sample.neighbours)
    }
}

fn waits(seat: &Seat, now: f64) -> bool {
    seat.waited_at > 0.0 && now - seat.waited_at < CALM_SECONDS
}

fn fails_to_report(worker: &Worker) -> bool {
    worker.age >= STARTING_SECONDS
}

fn key(app: Option<Key>, workload: &str) -> Key {
    record::key(app.unwrap_or_default(), workload.as_bytes())
}
