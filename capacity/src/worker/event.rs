//! What a worker has to tell its app's log. `report::events` has the words.

use crate::admission::Departure;
use crate::admission::seat::Key;
use crate::reading::Pid;
use crate::record::rows::{Label, LogLine};
use crate::record::{self, Entry, Record};

/// All the app's processes together write a line of one kind and subject this often at most.
const WINDOW_SECONDS: f64 = 60.0;
const KILLS_A_WINDOW: u64 = 5;

#[derive(Clone, Debug)]
pub enum Event {
    WorkerKilled(Victim),
    ChildKilled(Victim),
    Left {
        reason: Departure,
        workload: String,
        resting_mb: f64,
        clean_mb: f64,
        /// The class that has left the most behind in it.
        kept_by: Option<String>,
    },
    /// The record failed, or admission could not be set up.
    StoodAside(String),
    Repaired(String),
}

#[derive(Clone, Debug)]
pub struct Victim {
    pub pid: Pid,
    pub workload: String,
    /// Its class and ids. `None` for a worker that was between jobs.
    pub job: Option<(String, Label)>,
    /// When it was last seen.
    pub held_mb: f64,
    pub limit_mb: f64,
}

/// An event, and how many like it were left out of the log before it.
pub type Notice = (Event, u64);

impl Event {
    /// `None` if too many like it have been written lately.
    pub fn rationed(self, now: f64, app: Key, record: &mut impl Record) -> Option<Notice> {
        let class = |victim: &Victim| victim.job.as_ref().map(|(class, _)| class.clone());
        let (subject, most) = match &self {
            Self::WorkerKilled(victim) => (format!("killed {:?}", class(victim)), KILLS_A_WINDOW),
            Self::ChildKilled(victim) => (format!("child {:?}", class(victim)), KILLS_A_WINDOW),
            Self::Left {
                reason, workload, ..
            } => (format!("{reason:?} {workload}"), 1),
            Self::StoodAside(reason) => (reason.clone(), 1),
            Self::Repaired(_) => ("repaired".to_owned(), 1),
        };
        let key = record::key(app, subject.as_bytes());
        let mut line: LogLine = record.get(key).unwrap_or_default();
        if line.written == 0 || (now - line.entry.used_at).abs() >= WINDOW_SECONDS {
            (line.entry, line.written) = (Entry { key, used_at: now }, 0);
        }
        let notice = if line.written < most {
            line.written += 1;
            Some((self, std::mem::take(&mut line.suppressed)))
        } else {
            line.suppressed += 1;
            None
        };
        record.put(&line);
        notice
    }
}
