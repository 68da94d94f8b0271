//! What all the calculators and resolvers of a process share. It is made on first use.

use std::mem::ManuallyDrop;
use std::sync::Weak;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use capacity::manager::{Context, Manager};
use capacity::record::now;
use capacity::report::events::Line;
use capacity::sizing::resolver::Resolver;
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
    pub manager: Manager,
    /// The resolver that was used last. A manager has just one.
    pub resolver: Weak<Mutex<Resolver>>,
}

impl Process {
    pub fn with_context<T>(
        &mut self,
        settings: &Settings,
        work: impl FnOnce(&mut Manager, &Context) -> T,
    ) -> T {
        let resolver = self.resolver.upgrade();
        let resolver = resolver.as_ref().map(|resolver| resolver.lock());
        let unused = Resolver::default();
        let context = Context {
            now: now(),
            config: settings,
            resolver: resolver.as_deref().unwrap_or(&unused),
        };
        work(&mut self.manager, &context)
    }
}

/// `work` must not allocate through the engine: its fatal errors jump past the unlocking.
pub fn with<T>(work: impl FnOnce(&mut Process) -> T) -> T {
    PROCESS.with(|slot| {
        let mut slot = slot.lock();
        let forks = forks();
        let process = ini::with_root(|root| {
            // A fork has none of its parent's workers, and another root is another host.
            slot.take_if(|known| known.forks != forks || known.manager.root().as_os_str() != root);
            slot.get_or_insert_with(|| {
                Box::new(Process {
                    forks,
                    manager: Manager::new(
                        root,
                        ini::record_dir(),
                        crate::environment::ecs_uri().as_deref(),
                    ),
                    resolver: Weak::new(),
                })
            })
        });
        work(process)
    })
}

pub fn with_manager<T>(settings: &Settings, work: impl FnOnce(&mut Manager, &Context) -> T) -> T {
    with(|process| process.with_context(settings, work))
}

/// What has not been logged yet.
pub fn take_warnings() -> Vec<Line> {
    PROCESS.with(|slot| {
        slot.lock()
            .as_mut()
            .map_or_else(Vec::new, |process| process.manager.take_warnings())
    })
}

pub fn forget() {
    PROCESS.with(|slot| slot.lock().take());
}

/// How many forks lie between the first use and this process. Asking for the pid, a system call,
/// would add a quarter to `resolve()`.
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
