//! The host's limits in a few lines, for `php --ri`.

use super::findings::printable;
use crate::reading::{Limit, Reading};

pub fn rows(reading: Option<&Reading>) -> Vec<(&'static str, String)> {
    let Some(Reading {
        memory,
        cores,
        oom_kills,
        ..
    }) = reading
    else {
        return vec![("Host", "unreadable".to_owned())];
    };
    let describe = |limit: &Limit| {
        let source = printable(&limit.source);
        format!(
            "{:.0} MB, {:.0} MB used ({source})",
            limit.limit_mb, limit.used_mb
        )
    };
    let mut rows = Vec::from_iter(
        memory
            .host
            .iter()
            .map(|host| ("Host memory", describe(host))),
    );
    rows.extend(
        memory
            .cgroups
            .iter()
            .map(|limit| ("Memory limit", describe(limit))),
    );
    if memory.cgroups.is_empty() {
        rows.push(("Memory limit", "none".to_owned()));
    }
    rows.push((
        "Cores",
        format!("{} ({})", cores.count, printable(&cores.source)),
    ));
    rows.push((
        "OOM kills",
        oom_kills.map_or("unknown".to_owned(), |kills| kills.to_string()),
    ));
    rows
}
