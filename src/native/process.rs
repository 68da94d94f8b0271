//! What all the calculators and resolvers of a process share. It is made on first use.

use std::mem::ManuallyDrop;
use std::sync::Weak;

use capacity::manager::{self, Context, Manager};
use capacity::record::now;
use capacity::report::findings::Finding;
use capacity::sizing::resolver::Resolver;
use parking_lot::Mutex;

use super::settings::Settings;
use crate::ini;

thread_local! {
    /// One for each thread, because under ZTS each serves its own request. Boxed, so that a thread
    /// which never sizes anything pays for one pointer. `forget` empties it: a destructor could run
    /// after PHP has unloaded this library.
    static PROCESS: ManuallyDrop<Mutex<Option<Box<Process>>>> = const { ManuallyDrop::new(Mutex::new(None)) };
}

pub struct Process {
    pid: u32,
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
        let pid = std::process::id();
        let process = ini::with_root(|root| {
            // A fork has none of its parent's workers, and another root is another host.
            slot.take_if(|known| known.pid != pid || known.manager.root().as_os_str() != root);
            slot.get_or_insert_with(|| {
                Box::new(Process {
                    pid,
                    manager: Manager::new(root, ini::record_dir(), manager::ecs_uri().as_deref()),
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
pub fn take_warnings() -> Vec<Finding> {
    PROCESS.with(|slot| {
        slot.lock()
            .as_mut()
            .map_or_else(Vec::new, |process| process.manager.take_warnings())
    })
}

pub fn forget() {
    PROCESS.with(|slot| slot.lock().take());
}
