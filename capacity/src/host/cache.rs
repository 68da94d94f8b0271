//! How much of the page cache the kernel can drop at no lasting cost.

/// Sizes in MB, of the host or of one cgroup.
#[derive(Clone, Copy, Debug)]
pub struct Cache {
    /// The active and inactive file lists. tmpfs is on neither.
    pub listed: f64,
    /// Dirty or under writeback.
    pub unwritten: f64,
    /// Mapped files and mapped shared memory, which the kernel counts as one figure.
    pub mapped: f64,
    pub shared: f64,
}

impl Cache {
    /// Clean pages that no process has mapped.
    ///
    /// Any part of the shared memory may be the mapped part, so the answer lies in a range.
    /// This is the point of that range nearest to `assumed_mb`.
    pub fn droppable_mb(&self, assumed_mb: f64) -> f64 {
        let clean = self.listed - self.unwritten;
        let least = clean - self.mapped;
        let most = clean - (self.mapped - self.shared).max(0.0);
        assumed_mb.max(least).min(most).max(0.0)
    }
}
