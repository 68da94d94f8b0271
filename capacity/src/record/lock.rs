//! Lends the record to one thread of one process at a time.
//!
//! POSIX locks end with their process, whatever it has forked. They also end when it closes any
//! descriptor of the file, so a process has the record open just once.

use std::fs;
use std::path::Path;
use std::sync::{Mutex, MutexGuard, TryLockError};
use std::time::{Duration, Instant};

use nix::fcntl::{FcntlArg, fcntl};
use nix::libc;

use super::{Fault, File, folder};

/// A holder that is throttled or preempted may be gone for a while. One that is stopped never returns.
const PATIENCE: Duration = Duration::from_secs(2);
const FIRST_PAUSE: Duration = Duration::from_micros(20);
const LONGEST_PAUSE: Duration = Duration::from_millis(4);

static OPEN: Mutex<Option<Box<File>>> = Mutex::new(None);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Access {
    Create,
    Existing,
}

/// Runs `work` on the record under `parent`. Gives its result, and any fault that was repaired.
pub fn transact<T>(
    parent: &Path,
    access: Access,
    work: impl FnOnce(&mut File) -> T,
) -> Result<(T, Option<Fault>), Fault> {
    let mut open =
        retry(PATIENCE, this_process).ok_or_else(|| Fault::Locked(folder::path(parent)))?;
    let mut deleted = None;
    if let Some(file) = open.as_mut()
        && !file.is_current(parent)
    {
        deleted = file.is_deleted().then(|| Fault::Deleted(file.path.clone()));
        *open = None;
    }
    let file = match open.as_mut() {
        Some(file) => file,
        None => open.insert(Box::new(File::open(parent, access)?)),
    };

    let patience = if file.was_locked {
        Duration::ZERO
    } else {
        PATIENCE
    };
    file.was_locked = retry(patience, || set(&file.data, 0, libc::F_WRLCK).then_some(())).is_none();
    if file.was_locked {
        return Err(Fault::Locked(file.path.clone()));
    }
    let locked = Locked(file);
    locked.0.begin();
    let result = work(locked.0);
    let outcome = locked.0.outcome();
    drop(locked);

    // Only a seat needs the files to stay open.
    open.take_if(|file| !file.has_place());
    outcome.map(|repaired| (result, deleted.or(repaired)))
}

/// Unlocks after a panic too.
struct Locked<'a>(&'a mut File);

impl Drop for Locked<'_> {
    fn drop(&mut self) {
        set(&self.0.data, 0, libc::F_UNLCK);
    }
}

/// A fork inherits the mutex as it was, and perhaps without the thread that held it.
fn this_process() -> Option<MutexGuard<'static, Option<Box<File>>>> {
    match OPEN.try_lock() {
        Ok(guard) => Some(guard),
        Err(TryLockError::Poisoned(poisoned)) => Some(poisoned.into_inner()),
        Err(TryLockError::WouldBlock) => None,
    }
}

fn retry<T>(patience: Duration, mut attempt: impl FnMut() -> Option<T>) -> Option<T> {
    attempt().or_else(|| {
        let (began, mut pause) = (Instant::now(), FIRST_PAUSE);
        while began.elapsed() < patience {
            std::thread::sleep(pause);
            if let Some(done) = attempt() {
                return Some(done);
            }
            pause = (pause * 2).min(LONGEST_PAUSE);
        }
        None
    })
}

/// Locks or unlocks one byte, without waiting.
pub(super) fn set(file: &fs::File, byte: usize, kind: i32) -> bool {
    fcntl(file, FcntlArg::F_SETLK(&range(byte, kind))).is_ok()
}

pub(super) fn is_held_by_another(file: &fs::File, byte: usize) -> bool {
    let mut range = range(byte, libc::F_WRLCK);
    fcntl(file, FcntlArg::F_GETLK(&mut range)).is_ok() && i32::from(range.l_type) != libc::F_UNLCK
}

fn range(byte: usize, kind: i32) -> libc::flock {
    libc::flock {
        l_type: kind as _,
        l_whence: libc::SEEK_SET as _,
        l_start: byte as _,
        l_len: 1,
        l_pid: 0,
    }
}
