//! This process's worker, if it is one. There is at most one, and only on the command line.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::parent_id;
use std::path::Path;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use capacity::host::process;
use capacity::record::{self, Fault};
use capacity::report::events;
use capacity::settings::{Config, Limits};
use capacity::worker::event::Event;
use capacity::worker::{Answer, Ending, Role, Setup, Worker};
use ext_php_rs::flags::ClassFlags;
use ext_php_rs::prelude::*;
use ext_php_rs::types::{ZendHashTable, Zval};
use parking_lot::Mutex;

use super::settings::Settings;
use super::values::{self, Bytes};
use crate::environment::{self, Environment};
use crate::ini;

const COMMANDS: [&[u8]; 2] = [b"queue:work", b"horizon:work"];

static WORKER: Mutex<Option<Box<Worker>>> = Mutex::new(None);

/// The process that has the seat. A job's fork has a copy of the worker, but not its thread or its
/// lock, and must leave that copy alone.
static OWNER: AtomicU32 = AtomicU32::new(0);

/// What was wrong with the record before the app could log.
static REPAIRED_AT_BOOT: Mutex<Option<Fault>> = Mutex::new(None);

#[php_class]
#[php(name = "QueueAutoscale\\Native\\Admission", flags = ClassFlags::Final)]
pub struct Admission;

#[php_impl]
impl Admission {
    /// Returns why not, if it cannot.
    pub fn start(
        settings: Settings,
        base_path: Bytes,
        connection: Bytes,
        queues: Bytes,
        daemon: bool,
    ) -> Option<String> {
        let variable = |name| environment::variable(name).filter(|value| !value.is_empty());
        let group = variable("AUTOSCALE_WORKER_GROUP");
        let role = Role {
            app: record::app::key(Path::new(OsStr::from_bytes(&base_path))),
            workload: process::workload(
                &connection,
                group.as_ref().map_or(&queues, |it| it.as_bytes()),
            ),
            daemon,
            managed: variable("LARAVEL_AUTOSCALE_WORKER").is_some(),
        };
        if !is_ours() && OWNER.load(Relaxed) != 0 {
            return Some("this is a fork of another worker".to_owned());
        }
        let started = Worker::start(setup(&settings), role);
        OWNER.store(std::process::id(), Relaxed);
        let worker = match started {
            Ok(worker) => worker,
            Err(refusal) => return Some(refusal),
        };
        if let Some(fault) = REPAIRED_AT_BOOT.lock().take() {
            worker.report_repair(&fault);
        }
        *WORKER.lock() = Some(Box::new(worker));
        None
    }

    /// `true` to pop, `false` to exit, an integer to look at that many jobs, a float to wait that long.
    pub fn ask(queue: Bytes, can_look: bool, bodies: Option<&ZendHashTable>) -> Zval {
        let bodies: Option<Vec<&[u8]>> = bodies.map(|bodies| {
            let bytes = values::items(bodies)
                .map(|body| body.zend_str().map_or(&[][..], |it| it.as_bytes()));
            bytes.collect()
        });
        let mut answer = Zval::new();
        match with(|worker| worker.ask(&queue, bodies.as_deref(), can_look)) {
            Some(Answer::Pop) | None => answer.set_bool(true),
            Some(Answer::Leave) => answer.set_bool(false),
            Some(Answer::Look(jobs)) => answer.set_long(jobs as i64),
            Some(Answer::Wait(seconds)) => answer.set_double(seconds),
        }
        answer
    }

    pub fn found_empty() {
        with(|worker| worker.found_empty());
    }

    pub fn postpone() {
        with(|worker| worker.postpone());
    }

    pub fn begin(body: Bytes, id: Bytes) {
        with(|worker| worker.begin(&body, &String::from_utf8_lossy(&id)));
    }

    pub fn should_give_back() -> bool {
        with(|worker| worker.should_give_back()) == Some(true)
    }

    /// glibc keeps what a job freed until it is asked for it. musl does not.
    pub fn trim() {
        #[cfg(target_env = "gnu")]
        // SAFETY: it has no preconditions.
        unsafe {
            libc::malloc_trim(0);
        }
    }

    pub fn finish(complete: bool, released: Option<bool>) {
        let ending = match (complete, released) {
            (_, Some(true)) => Ending::Released,
            (true, _) => Ending::Completed,
            (false, _) => Ending::Failed,
        };
        with(|worker| worker.finish(ending));
    }

    pub fn stop() {
        if is_ours() {
            let worker = WORKER.lock().take();
            if let Some(worker) = worker {
                worker.stop();
            }
        }
    }

    /// The lines that are due in the log, as JSON. Null when there are none.
    pub fn take_log() -> Option<String> {
        let notices = with(|worker| worker.take_notices()).filter(|notices| !notices.is_empty())?;
        serde_json::to_string(&Vec::from_iter(notices.iter().map(events::line))).ok()
    }

    /// The same JSON, for a worker that goes without admission.
    pub fn stood_aside(reason: Bytes) -> String {
        let event = Event::StoodAside(String::from_utf8_lossy(&reason).into_owned());
        serde_json::json!([events::line(&(event, 0))]).to_string()
    }

    /// `queue:listen` dies if its child outlasts `--timeout`, so that child must not wait.
    pub fn is_listened_to() -> bool {
        has_argument(&parent_id().to_string(), &[b"queue:listen"])
    }
}

/// Called as Laravel begins to boot, before its config can be read.
pub fn announce() {
    if OWNER.load(Relaxed) == 0 && has_argument("self", &COMMANDS) {
        OWNER.store(std::process::id(), Relaxed);
        let repaired = Worker::announce(&setup(&Environment));
        *REPAIRED_AT_BOOT.lock() = repaired;
    }
}

/// Called after the last PHP code, however it ended.
pub fn shut_down() {
    if is_ours() {
        Admission::stop();
        Worker::withdraw(&ini::record_dir());
        OWNER.store(0, Relaxed);
    }
}

fn setup(config: &impl Config) -> Setup {
    Setup {
        root: ini::with_root(Path::to_owned),
        record_dir: ini::record_dir(),
        configured_mb: Limits::read(config, &mut Vec::new()).memory_limit_mb,
        ecs_uri: environment::ecs_uri(),
    }
}

/// `work` must not allocate through the engine: its fatal errors jump past the unlocking.
fn with<T>(work: impl FnOnce(&mut Worker) -> T) -> Option<T> {
    is_ours().then(|| WORKER.lock().as_deref_mut().map(work))?
}

fn is_ours() -> bool {
    let owner = OWNER.load(Relaxed);
    owner != 0 && owner == std::process::id()
}

fn has_argument(pid: &str, wanted: &[&[u8]]) -> bool {
    let arguments = std::fs::read(format!("/proc/{pid}/cmdline")).unwrap_or_default();
    process::entries(&arguments).any(|argument| wanted.contains(&argument))
}
