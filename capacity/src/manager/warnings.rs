//! Findings on their way to the log, each once.

use rustc_hash::FxHashSet;

use crate::report::findings::Finding;

/// Past this many different findings, the log has had enough.
const MAX_LOGGED: usize = 1024;

#[derive(Clone, Debug, Default)]
pub struct Warnings {
    logged: FxHashSet<(&'static str, String)>,
    waiting: Vec<Finding>,
}

impl Warnings {
    pub fn extend(&mut self, findings: impl IntoIterator<Item = Finding>) {
        for finding in findings {
            if self.logged.len() < MAX_LOGGED
                && self.logged.insert((finding.code, finding.subject.clone()))
            {
                self.waiting.push(finding);
            }
        }
    }

    pub fn take(&mut self) -> Vec<Finding> {
        std::mem::take(&mut self.waiting)
    }
}
