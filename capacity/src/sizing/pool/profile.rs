//! What is known of one workload.

use super::children::Children;
use super::history::{AT_PEAK, History, Sample, Shape};
use super::look::Look;
use super::reserve::Census;
use super::tracked::Tracked;
use crate::reading::Pid;
use crate::settings::{DEFAULT_WORKER_CORES, DEFAULT_WORKER_MB};
use crate::sizing::estimate::{Estimate, Figure, MIN_CORES, MIN_MB, Origin, TypicalPeak};

/// A younger worker is still loading, and what it holds says nothing yet.
const BOOT_SECONDS: f64 = 1.0;

/// A job may take its memory late, so a guess stands until workers have been watched this long.
const JOB_SECONDS: f64 = 9.0;

/// CPU time comes in ticks of 10 ms, so a shorter span is mostly rounding.
const CPU_SPAN_SECONDS: f64 = 0.9;

/// A measurement is contradicted when it is this many times every peak, and this far above.
const CONTRADICTION: (f64, f64) = (4.0, 256.0);
const CPU_CONTRADICTION: (f64, f64) = (4.0, 0.2);

/// At this many times, it is so even while the first worker boots.
const ABSURDITY: f64 = 100.0;

#[derive(Clone, Debug, Default)]
pub struct Profile {
    pub(super) history: History,
    pub(super) children: Children,
    pub look: Look,
    pub census: Census,
    pub(super) last_seen: f64,
    /// The pid, time and CPU seconds of the oldest worker's last CPU reading.
    cpu_baseline: Option<(Pid, f64, f64)>,
    /// What the live workers that have been to the peak hold now, on average.
    after_peak_mb: Option<f64>,
    shape: Shape,
    floor: Option<TypicalPeak>,
    unseen_children: bool,
}

impl Profile {
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The least that an estimate for this workload may be.
    pub fn floor(&self) -> Option<TypicalPeak> {
        self.floor
    }

    /// Its workers run child processes of a size that we do not know yet.
    pub fn has_unseen_children(&self) -> bool {
        self.unseen_children
    }

    /// What a new worker will grow into. That is less than its estimate where the estimate is a
    /// peak which workers are seen to give back: the reserve for peaks covers the rest.
    pub(super) fn settled_mb(&self, estimate_mb: f64) -> f64 {
        let is_peak = self.floor.is_some_and(|floor| estimate_mb <= floor.mb);
        match self.after_peak_mb {
            Some(mb) if is_peak && self.look.is_over() => {
                mb.max(self.shape.mean_mb).min(estimate_mb)
            }
            _ => estimate_mb,
        }
    }

    pub(super) fn contradicts(&self, measured_mb: f64) -> bool {
        let peak_mb = self.shape.peak_mb;
        let (times, above_mb) = CONTRADICTION;
        let times = if self.look.is_over() {
            times
        } else {
            ABSURDITY
        };
        peak_mb > 0.0 && measured_mb > peak_mb * times && measured_mb > peak_mb + above_mb
    }

    /// The most cores that a worker was seen to use, if that is far below `measured`.
    pub fn cores_against(&self, measured: f64) -> Option<f64> {
        let (times, above) = CPU_CONTRADICTION;
        self.history
            .cores()
            .filter(|&cores| measured > cores * times && measured > cores + above)
    }

    /// The defaults that the package ships are guesses. Workers seen at work replace them.
    pub fn instead_of_guess(&self, mut estimate: Estimate) -> Estimate {
        if !self.look.saw_jobs() || self.look.seconds(self.last_seen) < JOB_SECONDS {
            return estimate;
        }
        let guessed = |figure: Figure, guess| figure == Figure::new(guess, Origin::Default);
        if let Some(floor) = self
            .floor
            .filter(|_| guessed(estimate.memory, DEFAULT_WORKER_MB))
        {
            estimate.memory = Figure::measured(floor.mb.max(MIN_MB), floor.workers);
        }
        if guessed(estimate.cpu, DEFAULT_WORKER_CORES)
            && let Some(cores) = self
                .history
                .cores()
                .filter(|&cores| cores < DEFAULT_WORKER_CORES)
        {
            estimate.cpu = Figure::measured(cores.max(MIN_CORES), 1);
        }
        estimate
    }

    /// Takes in one reading of this workload's workers, oldest first.
    pub(super) fn observe(&mut self, now: f64, workers: &[&Tracked]) {
        self.last_seen = now;
        let mut peaks: Vec<f64> = workers.iter().map(|tracked| tracked.peak_mb).collect();
        let highest_mb = peaks.iter().copied().fold(0.0, f64::max);
        self.history
            .note_peaks(now, highest_mb, TypicalPeak::of(&mut peaks));

        let peak_mb = self.history.floor().map_or(0.0, |floor| floor.mb);
        let (count, held_mb) = (workers.iter())
            .filter(|tracked| tracked.peak_mb >= peak_mb * AT_PEAK)
            .fold((0.0, 0.0), |(count, mb), tracked| {
                (count + 1.0, mb + tracked.worker.footprint_mb())
            });
        self.after_peak_mb = (count > 0.0).then(|| held_mb / count);

        let samples: Vec<Sample> = (workers.iter())
            .filter(|tracked| tracked.worker.age >= BOOT_SECONDS)
            .map(|tracked| Sample {
                mb: tracked.reached_mb,
                age: tracked.worker.age,
            })
            .collect();
        if !samples.is_empty() {
            self.history.note_samples(now, &samples);
        }
        self.look
            .observe(now, highest_mb, workers.len(), samples.len());

        let sightings = workers
            .iter()
            .filter(|tracked| tracked.worker.descendants > 0)
            .count();
        let probe = workers
            .iter()
            .find_map(|tracked| Some((tracked.worker.pid, tracked.worker.cpu?)));
        self.children
            .observe(now, probe.map_or(0.0, |(_, cpu)| cpu.children), sightings);
        if let Some((pid, cpu)) = probe.filter(|_| self.look.is_over()) {
            self.observe_cpu(now, pid, cpu.own + cpu.children);
        }
    }

    /// The OOM killer took `victims` workers, each of which needed `needed_mb` or so.
    pub(super) fn learn_from_kill(&mut self, now: f64, needed_mb: f64, victims: usize) {
        let floor = TypicalPeak {
            mb: needed_mb,
            workers: victims as i64,
        };
        self.history.note_peaks(now, needed_mb, Some(floor));
    }

    /// Works out again all that follows from the history.
    pub(super) fn conclude(&mut self, now: f64) {
        self.shape = self.history.shape();
        self.floor = self.history.floor();
        self.unseen_children = self.children.unseen(now);
        if let Some(mb) = self
            .children
            .inferred_peak_mb(now)
            .filter(|&mb| mb > self.shape.peak_mb)
        {
            // Nothing says how often such a peak comes, so all may be there at once.
            (self.shape.peak_mb, self.shape.share) = (mb, 1.0);
            self.floor = Some(TypicalPeak {
                mb,
                workers: self.census.workers.max(1) as i64,
            });
        }
    }

    fn observe_cpu(&mut self, now: f64, pid: Pid, seconds: f64) {
        if let Some((_, then, before)) = self.cpu_baseline.filter(|baseline| baseline.0 == pid) {
            if now - then < CPU_SPAN_SECONDS {
                return;
            }
            self.history
                .note_cores(now, (seconds - before).max(0.0) / (now - then));
        }
        self.cpu_baseline = Some((pid, now, seconds));
    }
}
