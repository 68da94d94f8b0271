//! An app's pool as another process finds it, such as an operator's command.

use std::path::Path;

use rustc_hash::FxHashSet;
use rustix::io::Errno;
use rustix::process::test_kill_process;

use super::census::Census;
use super::sample::{Reports, Sample};
use crate::admission::seat::Key;
use crate::host::files::Files;
use crate::host::{Host, workers};
use crate::reading::Pid;
use crate::record::decision::Decision;
use crate::record::rows::Limit;
use crate::record::{self, Access, File, Record};

/// A manager that cannot be seen, and has decided nothing for this long, has gone.
const GONE_SECONDS: f64 = 120.0;

#[derive(Debug, Default)]
pub struct Outside {
    pub sample: Sample,
    /// The `limits.memory_limit_mb` of the manager or the workers, 0 if they have none.
    pub configured_mb: Option<f64>,
    /// A process whose cgroup is the pool's, where ours is not.
    pub viewpoint: Option<Pid>,
    /// The pool's cgroup cannot be seen.
    pub is_elsewhere: bool,
}

impl Outside {
    pub fn find(census: &mut Census, now: f64, app: Key, manager: Option<&Decision>) -> Self {
        let read = |file: &mut File| {
            let reports = Reports::read(file, now, []);
            let of_app = reports
                .seats
                .iter()
                .filter(|s| s.app == app && s.is_worker());
            let seat = of_app
                .copied()
                .max_by(|a, b| a.seen_at.total_cmp(&b.seen_at));
            let limit = seat.and_then(|seat| file.get::<Limit>(seat.pool));
            (reports, seat, limit)
        };
        let (reports, seat, limit) = census.transact(Access::Existing, read).unwrap_or_default();
        let own_cgroup = census.cgroup(now);

        let (root, mut files) = (&census.root, Files::default());
        let reporting: FxHashSet<Pid> = reports.seats.iter().map(|seat| seat.pid).collect();
        let is_app = |folder: &Path| record::app::key(folder) == app;
        let silent = workers::of_app(
            root,
            now,
            is_app,
            |pid| reporting.contains(&pid),
            &mut files,
        );
        let silent = silent.unwrap_or_default();

        let mut cgroup_of = |pid| Host::new(root, Some(pid)).cgroup_ids(&mut files).own;
        let member = (manager.map(|it| (it.pid, it.cgroup)))
            .or(seat.map(|seat| (seat.pid, seat.cgroup)))
            .or_else(|| silent.first().map(|it| (it.pid, cgroup_of(it.pid))));
        let apart = member.filter(|&(_, cgroup)| cgroup != own_cgroup && cgroup != 0);
        let visible = apart.filter(|&(pid, cgroup)| cgroup_of(pid) == cgroup);
        let cgroup = member.map_or(own_cgroup, |(_, cgroup)| cgroup);
        Self {
            sample: Sample::of_app(app, cgroup, reports, silent),
            configured_mb: (manager.map(|it| it.configured_mb))
                .or(limit.map(|it| it.configured_mb)),
            viewpoint: visible.map(|(pid, _)| pid),
            is_elsewhere: apart.is_some() && visible.is_none(),
        }
    }
}

/// The last decision of a manager of `app` that still runs.
pub fn last_decision(census: &mut Census, now: f64, app: Key) -> Option<Decision> {
    let decisions = census.transact(Access::Existing, File::all::<Decision>)?;
    let own_cgroup = census.cgroup(now);
    let still_runs = |decision: &Decision| {
        let pid = rustix::process::Pid::from_raw(decision.pid.cast_signed());
        let has_exited = || pid.is_some_and(|pid| test_kill_process(pid) == Err(Errno::SRCH));
        (now - decision.entry.used_at).abs() < GONE_SECONDS
            && !(decision.cgroup == own_cgroup && has_exited())
    };
    (decisions
        .into_iter()
        .filter(|it| it.app == app && still_runs(it)))
    .max_by(|a, b| a.entry.used_at.total_cmp(&b.entry.used_at))
}
