//! A claimant in this process, with the real record. Whatever fails, the job runs.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::asking::{Answer, Head};
use super::booting::BOOT_POLL_SECONDS;
use super::claimant::{Claimant, Role};
use super::event::{Event, Notice};
use super::gauges::{Gauges, HostGauges};
use super::payload;
use super::running::{Ending, Job};
use super::sampler::Sampler;
use super::watch::Watch;
use crate::admission::seat::{Key, Seat, State};
use crate::host::ecs::Endpoint;
use crate::record::rows::Label;
use crate::record::{self, Access, Fault, File, Name, Record, now};

pub struct Setup {
    /// The folder that holds `proc` and `sys`.
    pub root: PathBuf,
    pub record_dir: PathBuf,
    pub configured_mb: Option<f64>,
    pub ecs_uri: Option<String>,
}

pub struct Worker {
    /// First, so that its thread ends before the rest is dropped.
    sampler: Sampler,
    shift: Arc<Mutex<Shift>>,
    ecs: Option<Endpoint>,
}

/// What the worker's own thread and the sampler share.
struct Shift {
    claimant: Claimant,
    gauges: HostGauges,
    watch: Watch,
    record_dir: PathBuf,
    warned_of_failure: bool,
}

impl Worker {
    /// For a process that has only begun to boot. It cannot log yet, so a fault that was repaired
    /// is given back for [`Self::report_repair`]. Any other will be met again.
    pub fn announce(setup: &Setup) -> Option<Fault> {
        let (_, located) = HostGauges::located(&setup.root, setup.configured_mb);
        let announce = |record: &mut File| Claimant::announce(now(), located, record);
        let (booting, repaired) =
            record::transact(&setup.record_dir, Access::Create, announce).ok()?;
        let must_wait = |record: &mut File| booting.must_wait(now(), record);
        while let Ok((true, _)) = record::transact(&setup.record_dir, Access::Create, must_wait) {
            std::thread::sleep(Duration::from_secs_f64(BOOT_POLL_SECONDS));
        }
        repaired
    }

    /// For a process that was announced, and never took up work.
    pub fn withdraw(record_dir: &Path) {
        _ = record::transact(record_dir, Access::Existing, |record| {
            if let Some(place) = record.release_place() {
                record.put_seat(place, &Seat::default());
            }
        });
    }

    pub fn start(setup: Setup, role: Role) -> Result<Self, String> {
        let watch = Watch::open()?;
        let (gauges, located) = HostGauges::located(&setup.root, setup.configured_mb);
        let shift = Arc::new(Mutex::new(Shift {
            claimant: Claimant::new(located, role, watch.resting_mb()),
            gauges,
            watch,
            record_dir: setup.record_dir,
            warned_of_failure: false,
        }));
        let shared = shift.clone();
        Ok(Self {
            sampler: Sampler::start(move || lock(&shared).sample())
                .map_err(|cause| format!("no thread can be started: {cause}"))?,
            shift,
            ecs: setup.ecs_uri.as_deref().and_then(Endpoint::new),
        })
    }

    pub fn report_repair(&self, fault: &Fault) {
        lock(&self.shift).report_repair(fault);
    }

    /// `bodies` are the payloads at the head of the queue, once they have been asked for.
    pub fn ask(&mut self, queue: &[u8], bodies: Option<&[&[u8]]>, can_look: bool) -> Answer {
        let task = self
            .ecs
            .as_mut()
            .and_then(|endpoint| endpoint.limits(now()));
        let mut shift = lock(&self.shift);
        shift.gauges.task = task;
        if let Some(resting_mb) = shift.watch.settle() {
            shift.claimant.rest(resting_mb);
        }
        let class = |body: &&[u8]| shift.claimant.key(payload::read(body).class.as_bytes());
        let classes: Option<Vec<Key>> = bodies.map(|bodies| bodies.iter().map(class).collect());
        let head = match &classes {
            Some(classes) => Head::Classes(classes),
            None if can_look => Head::NotLooked,
            None => Head::Hidden,
        };
        let queue = shift.claimant.key(queue);
        let answer = shift
            .transact(|claimant, record, gauges| claimant.ask(now(), queue, head, record, gauges));
        answer.unwrap_or(Answer::Pop)
    }

    pub fn found_empty(&self) {
        lock(&self.shift).transact(|claimant, record, _| claimant.found_empty(now(), record));
    }

    pub fn postpone(&self) {
        lock(&self.shift).transact(|claimant, record, _| claimant.postpone(now(), record));
    }

    pub fn begin(&self, body: &[u8], id: &str) {
        let named = payload::read(body);
        let job = Job {
            class: &named.class,
            label: Label {
                id: Name::new(id),
                uuid: Name::new(&named.uuid),
            },
        };
        let mut shift = lock(&self.shift);
        shift.watch.begin();
        shift.transact(|claimant, record, _| claimant.begin(now(), &job, record));
        drop(shift);
        self.sampler.wake();
    }

    /// Whether the job that has just ended left enough behind for PHP's caches to be worth freeing.
    pub fn should_give_back(&self) -> bool {
        lock(&self.shift).watch.has_grown()
    }

    pub fn finish(&self, ending: Ending) {
        lock(&self.shift).finish(ending);
    }

    pub fn take_notices(&self) -> Vec<Notice> {
        std::mem::take(&mut lock(&self.shift).claimant.notices)
    }

    /// A job that is still running has timed out, exited or met a fatal error.
    pub fn stop(self) {
        drop(self.sampler);
        let mut shift = lock(&self.shift);
        shift.finish(Ending::Failed);
        shift.transact(|claimant, record, _| {
            claimant.leave(now(), record);
            record.release_place();
        });
    }
}

impl Shift {
    /// Says whether a job is running.
    fn sample(&mut self) -> bool {
        if self.claimant.state() != State::Running {
            return false;
        }
        let Some(sample) = self.watch.sample(now(), || self.gauges.kills().in_cgroup) else {
            return false;
        };
        if sample.child_may_be_killed {
            let was_killed = self
                .transact(|claimant, record, gauges| claimant.lose_child(now(), record, gauges));
            self.watch.lost_child |= was_killed == Some(true);
        }
        if self.claimant.has_news(now(), sample.growth_mb) {
            let taken = (sample.growth_mb, sample.peak_mb);
            self.transact(|claimant, record, gauges| claimant.grow(now(), taken, record, gauges));
        }
        true
    }

    fn finish(&mut self, ending: Ending) {
        if self.watch.had_children() {
            self.sample();
        }
        let Some(run) = self.watch.finish(ending) else {
            return;
        };
        self.transact(|claimant, record, _| {
            if claimant.state() == State::Running {
                claimant.finish(now(), run, record);
            }
        });
        self.claimant.rest(run.resting_mb);
    }

    /// `None` if the record failed. A process warns of that once.
    fn transact<T>(
        &mut self,
        work: impl FnOnce(&mut Claimant, &mut File, &mut HostGauges) -> T,
    ) -> Option<T> {
        let work = |record: &mut File| work(&mut self.claimant, record, &mut self.gauges);
        match record::transact(&self.record_dir, Access::Create, work) {
            Ok((result, repaired)) => {
                if let Some(fault) = repaired {
                    self.report_repair(&fault);
                }
                Some(result)
            }
            Err(fault) => {
                if !std::mem::replace(&mut self.warned_of_failure, true) {
                    let event = Event::StoodAside(fault.to_string());
                    self.claimant.notices.push((event, 0));
                }
                None
            }
        }
    }

    /// Every worker may notice the same damage, and the record works again, so it rations the line.
    fn report_repair(&mut self, fault: &Fault) {
        let (event, app) = (Event::Repaired(fault.to_string()), self.claimant.seat.app);
        let ration = |record: &mut File| event.rationed(now(), app, record);
        if let Ok((notice, _)) = record::transact(&self.record_dir, Access::Create, ration) {
            self.claimant.notices.extend(notice);
        }
    }
}

fn lock(shift: &Mutex<Shift>) -> MutexGuard<'_, Shift> {
    shift.lock().unwrap_or_else(PoisonError::into_inner)
}
