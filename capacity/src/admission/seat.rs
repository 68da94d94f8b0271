//! What one worker tells the others about itself.

use bytemuck::{CheckedBitPattern, NoUninit};

use super::need::Need;
use crate::reading::Pid;

/// Stands for a name: of an app, a queue, a class or a cgroup.
pub type Key = u64;

/// A waiter asks at least twice a second, and a running job is looked at every second.
const WAITER_SILENT_SECONDS: f64 = 2.0;
const SILENT_SECONDS: f64 = 10.0;

const BOOT_SECONDS: f64 = 30.0;

/// SQS holds a pop of an empty queue for up to 20 s.
pub(super) const LONG_POLL_SECONDS: f64 = 30.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, CheckedBitPattern, NoUninit)]
#[repr(u8)]
pub enum State {
    #[default]
    Vacant,
    /// Laravel is starting. The claim is for the worker's idle size.
    Booting,
    /// The worker has exited. The claim is for the one that its supervisor is about to start.
    Reserved,
    Idle,
    Waiting,
    /// Fetching a job, with a claim for whichever it may get.
    Popping,
    Running,
    Leaving,
    /// OOM-killed, and not yet reported in its app's log.
    Killed,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, CheckedBitPattern, NoUninit)]
#[repr(C)]
pub struct Seat {
    pub app: Key,
    pub cgroup: Key,
    /// Names the limit that the worker is under.
    pub pool: Key,
    pub workload: Key,
    /// The queue that it last asked for, of the several that a workload may have.
    pub queue: Key,
    pub class: Key,
    /// When the state began, or for a waiter, when it first had to wait.
    pub since: f64,
    pub seen_at: f64,
    pub popped_at: f64,
    /// When it last waited for longer than a turn at the pop takes.
    pub waited_at: f64,
    /// Private memory after booting, and after the last job.
    pub clean_mb: f64,
    pub resting_mb: f64,
    /// What the running job holds above `resting_mb` now, and the most that it has held.
    pub growth_mb: f64,
    pub peak_mb: f64,
    pub need: Need,
    pub pid: Pid,
    pub parent: Pid,
    pub state: State,
    /// It loops, and so can be told to exit. `--once` cannot.
    pub daemon: bool,
    /// A manager starts it again only when there is room.
    pub managed: bool,
    /// The running job is of an unseen class, has outgrown its claim, or went ahead without room.
    pub surprising: bool,
    pub padding: [u8; 4],
}

impl Seat {
    /// A live worker that has finished booting.
    pub fn is_worker(&self) -> bool {
        use State::{Idle, Leaving, Popping, Running, Waiting};
        matches!(self.state, Idle | Waiting | Popping | Running | Leaving)
    }

    pub fn is_staying(&self) -> bool {
        self.is_worker() && self.state != State::Leaving
    }

    /// Whether the two draw on the same memory. `/dev/shm` is shared more widely than a limit is.
    pub fn is_beside(&self, other: &Self) -> bool {
        !matches!(self.state, State::Vacant | State::Killed)
            && (self.pool == other.pool || self.cgroup == other.cgroup)
    }

    /// A worker that is stopped or paused falls silent, and then holds up nobody.
    pub fn is_responsive(&self, now: f64) -> bool {
        let patience = match self.state {
            State::Waiting => WAITER_SILENT_SECONDS,
            State::Booting => BOOT_SECONDS,
            State::Popping => LONG_POLL_SECONDS,
            _ => SILENT_SECONDS,
        };
        (now - self.seen_at).abs() < patience
    }

    pub fn is_waiting(&self, now: f64) -> bool {
        self.state == State::Waiting && self.is_responsive(now)
    }

    pub fn held_mb(&self) -> f64 {
        self.resting_mb + self.growth_mb
    }

    /// What jobs have left behind in the worker.
    pub fn bloat_mb(&self) -> f64 {
        (self.resting_mb - self.clean_mb).max(0.0)
    }
}
