//! A thread that looks at a job while it runs. It handles no signal and never touches PHP.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use nix::sys::signal::{SigSet, SigmaskHow};

const TICK: Duration = Duration::from_millis(20);
const SLOWEST_TICK: Duration = Duration::from_millis(250);

/// It rests this many times as long as a look took, so that a large family costs little CPU.
const REST_FACTOR: u32 = 10;

/// With no job for this many ticks, it sleeps until it is woken. Waking it for each job would
/// cost more than the rest of that job's admission.
const IDLE_TICKS: u32 = 10;

const STACK_BYTES: usize = 256 << 10;

pub(super) struct Sampler {
    thread: Option<JoinHandle<()>>,
    flags: Arc<Flags>,
}

#[derive(Default)]
struct Flags {
    stopped: AtomicBool,
    asleep: AtomicBool,
}

impl Sampler {
    /// `look` says whether a job is running.
    pub fn start(look: impl FnMut() -> bool + Send + 'static) -> io::Result<Self> {
        let flags = Arc::new(Flags::default());
        let shared = flags.clone();
        // A thread is born with its maker's mask, so no signal can reach it first.
        let mask = SigSet::all().thread_swap_mask(SigmaskHow::SIG_SETMASK)?;
        let thread = (thread::Builder::new().name("queue_autoscale".to_owned()))
            .stack_size(STACK_BYTES)
            .spawn(move || run(&shared, look));
        mask.thread_set_mask()?;
        Ok(Self {
            thread: Some(thread?),
            flags,
        })
    }

    /// To be called once a job has begun.
    pub fn wake(&self) {
        if self.flags.asleep.swap(false, SeqCst)
            && let Some(thread) = &self.thread
        {
            thread.thread().unpark();
        }
    }
}

fn run(flags: &Flags, mut look: impl FnMut() -> bool) {
    let mut idle_ticks = 0;
    while !flags.stopped.load(SeqCst) {
        // Set before the look, so that a job which begins after it wakes us.
        let may_sleep = idle_ticks >= IDLE_TICKS;
        flags.asleep.store(may_sleep, SeqCst);
        let began = Instant::now();
        let has_job = catch_unwind(AssertUnwindSafe(&mut look)).unwrap_or(false);
        if may_sleep && !has_job {
            thread::park();
        } else {
            thread::park_timeout((began.elapsed() * REST_FACTOR).clamp(TICK, SLOWEST_TICK));
        }
        idle_ticks = if has_job || may_sleep {
            0
        } else {
            idle_ticks + 1
        };
    }
}

/// The thread must have ended before PHP unloads the library.
impl Drop for Sampler {
    fn drop(&mut self) {
        self.flags.stopped.store(true, SeqCst);
        if let Some(thread) = self.thread.take() {
            thread.thread().unpark();
            _ = thread.join();
        }
    }
}
