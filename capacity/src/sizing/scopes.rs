//! Which memory limit applies, and how much room is under it.

use crate::reading::{Limit, Memory};

const FALLBACK_MB: f64 = 4096.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Configured,
    Cgroup,
    Host,
    /// What strict overcommit lets processes allocate. Never the primary scope.
    Commit,
    Fallback,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Configured => "configured",
            Self::Cgroup => "cgroup",
            Self::Host => "host",
            Self::Commit => "commit",
            Self::Fallback => "fallback",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scope<'a> {
    pub kind: Kind,
    pub limit_mb: f64,
    pub used_mb: f64,
    /// See [`Limit::reclaimable_mb`].
    pub reclaimable_mb: f64,
    pub source: &'a str,
}

impl<'a> Scope<'a> {
    fn new(kind: Kind, limit: &'a Limit) -> Self {
        Self {
            kind,
            limit_mb: limit.limit_mb,
            used_mb: limit.used_mb,
            reclaimable_mb: limit.reclaimable_mb,
            source: &limit.source,
        }
    }

    /// What a new worker cannot have.
    pub fn taken_mb(&self) -> f64 {
        self.used_mb - self.reclaimable_mb
    }

    pub fn free_mb(&self) -> f64 {
        self.limit_mb - self.taken_mb()
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Scopes<'a> {
    memory: &'a Memory,
    configured: Option<Scope<'a>>,
    /// The scope that `max_memory_percent` applies to.
    pub primary: Scope<'a>,
}

impl<'a> Scopes<'a> {
    pub fn new(memory: &'a Memory, configured_mb: Option<f64>) -> Self {
        let host = memory
            .host
            .as_ref()
            .map(|host| Scope::new(Kind::Host, host));
        let own = memory.own_mb.map(|mb| (mb, memory.own_reclaimable_mb));
        let usage = own.or(host.map(|host| (host.used_mb, host.reclaimable_mb)));
        let configured = configured_mb
            .zip(usage)
            .map(|(limit_mb, (used_mb, reclaimable_mb))| Scope {
                kind: Kind::Configured,
                limit_mb,
                used_mb,
                reclaimable_mb,
                source: "queue-autoscale.limits.memory_limit_mb",
            });
        let cgroup = (memory.cgroups.iter())
            .min_by(|a, b| {
                a.limit_mb
                    .total_cmp(&b.limit_mb)
                    .then(b.used_mb.total_cmp(&a.used_mb))
            })
            .map(|limit| Scope::new(Kind::Cgroup, limit));
        let primary = configured.or(cgroup).or(host).unwrap_or_else(|| {
            let limit_mb = memory
                .total_mb
                .filter(|&mb| mb > 0.0)
                .unwrap_or(FALLBACK_MB);
            Scope {
                kind: Kind::Fallback,
                limit_mb,
                used_mb: limit_mb / 2.0,
                reclaimable_mb: 0.0,
                source: "assumed",
            }
        });
        Self {
            memory,
            configured,
            primary,
        }
    }

    /// The host first, so that it wins a tie for the cap.
    pub fn all(&self) -> impl Iterator<Item = Scope<'a>> {
        let host = self
            .memory
            .host
            .iter()
            .map(|host| Scope::new(Kind::Host, host));
        let cgroups = self
            .memory
            .cgroups
            .iter()
            .map(|limit| Scope::new(Kind::Cgroup, limit));
        let commit = (self.memory.commit.iter()).map(|limit| Scope::new(Kind::Commit, limit));
        let fallback = Some(self.primary).filter(|scope| scope.kind == Kind::Fallback);
        host.chain(cgroups)
            .chain(self.configured)
            .chain(fallback)
            .chain(commit)
    }

    /// The room under `percent` of the primary scope, and the scope that has less free, if any.
    pub fn headroom(&self, percent: i64) -> (f64, Option<Kind>) {
        let mut room = self.primary.limit_mb * (percent as f64 / 100.0) - self.primary.taken_mb();
        let mut capped_by = None;
        for scope in self.all().filter(|scope| *scope != self.primary) {
            if scope.free_mb() < room {
                (room, capped_by) = (scope.free_mb(), Some(scope.kind));
            }
        }
        (room.max(0.0), capped_by)
    }

    /// What can be taken before some scope is within its margin of its limit.
    pub fn free_mb(&self, margin_mb: impl Fn(f64) -> f64) -> f64 {
        self.all()
            .map(|scope| scope.free_mb() - margin_mb(scope.limit_mb))
            .fold(f64::INFINITY, f64::min)
    }
}
