//! What all the calculators and resolvers of a process share. It is made on first use.

use std::mem::ManuallyDrop;
use std::sync::Weak;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::Instant;

use capacity::monitor::{self, Context, Monitor};
use capacity::sizing::resolver::Resolver;
use once_cell::sync::Lazy;
use parking_lot::{Mutex, Once};

use super::settings::Settings;
use crate::ini;

thread_local! {
    /// One for each thread, because under ZTS each serves its own request. Boxed, so that a thread
    /// which never sizes anything pays for one pointer. `forget` empties it: a destructor could run
    /// after PHP has unloaded this library.
    static PROCESS: ManuallyDrop<Mutex<Option<Box<Process>>>> = const { ManuallyDrop::new(Mutex::new(None)) };
}

pub struct Process {
    forks: u32,
    pub monitor: Monitor,
    /// The resolver that was used last. A manager has just one.
    pub resolver: Weak<Mutex<Resolver>>,
    pub last: LastCalculation,
}

/// What `explain()` can learn only from a calculator that has been running.
#[derive(Clone, Copy, Default)]
pub struct LastCalculation {
    pub cpu_percent: Option<f64>,
    pub oom_ceiling: Option<i64>,
    pub manager: bool,
}

impl Process {
    pub fn with_context<T>(
        &mut self,
        settings: &Settings,
        manager: bool,
        work: impl FnOnce(&mut Monitor, &Context<Settings>) -> T,
    ) -> T {
        let resolver = self.resolver.upgrade();
        let resolver = resolver.as_ref().map(|resolver| resolver.lock());
        let unused = Resolver::default();
        let context = Context {
            now: now(),
            config: settings,
            resolver: resolver.as_deref().unwrap_or(&unused),
            manager,
        };
        work(&mut self.monitor, &context)
    }
}

/// `work` must not allocate through the engine: its fatal errors jump past the unlocking.
pub fn with<T>(work: impl FnOnce(&mut Process) -> T) -> T {
    PROCESS.with(|slot| {
        let mut slot = slot.lock();
        let forks = forks();
        let process = ini::with_root(|root| {
            // A fork has none of its parent's workers, and another root is another host.
            slot.take_if(|known| known.forks != forks || known.monitor.root().as_os_str() != root);
            slot.get_or_insert_with(|| {
                Box::new(Process {
                    forks,
                    monitor: Monitor::new(root, monitor::ecs_uri().as_deref()),
                    resolver: Weak::new(),
                    last: LastCalculation::default(),
                })
            })
        });
        work(process)
    })
}

/// What has not been logged yet.
pub fn take_warnings() -> Vec<String> {
    PROCESS.with(|slot| {
        slot.lock()
            .as_mut()
            .map_or_else(Vec::new, |process| process.monitor.take_warnings())
    })
}

pub fn forget() {
    PROCESS.with(|slot| slot.lock().take());
}

/// Seconds on the monotonic clock.
pub fn now() -> f64 {
    static START: Lazy<Instant> = Lazy::new(Instant::now);
    START.elapsed().as_secs_f64()
}

/// How many forks lie between the first use and this process. Asking for the pid is a system call.
fn forks() -> u32 {
    static FORKS: AtomicU32 = AtomicU32::new(0);
    static WATCH: Once = Once::new();
    extern "C" fn in_child() {
        FORKS.fetch_add(1, Relaxed);
    }
    // SAFETY: the handler touches one atomic, and libc drops it if this library is unloaded.
    WATCH.call_once(|| _ = unsafe { libc::pthread_atfork(None, None, Some(in_child)) });
    FORKS.load(Relaxed)
}
