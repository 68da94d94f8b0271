//! The host's limits in a few lines, for `php --ri`.

use super::explain::Report;
use super::findings::printable;

pub fn rows(report: &Report) -> Vec<(&'static str, String)> {
    let (Some(memory), Some(cpu)) = (&report.memory, &report.cpu) else {
        return vec![("Host", "unreadable".to_owned())];
    };
    let mut rows = Vec::new();
    for scope in &memory.scopes {
        let label = match scope.scope {
            "host" | "fallback" => "Host memory",
            _ => "Memory limit",
        };
        let (limit_mb, used_mb, source) = (scope.limit_mb, scope.used_mb, printable(&scope.source));
        rows.push((
            label,
            format!("{limit_mb:.0} MB, {used_mb:.0} MB used ({source})"),
        ));
    }
    if rows.iter().all(|&(label, _)| label == "Host memory") {
        rows.push(("Memory limit", "none".to_owned()));
    }
    let kills = report.oom_kills.map(|kills| kills.to_string());
    rows.push((
        "Cores",
        format!("{} ({})", cpu.cores, printable(&cpu.source)),
    ));
    rows.push(("OOM kills", kills.unwrap_or("unknown".to_owned())));
    rows.extend((report.findings.iter()).map(|finding| ("Finding", finding.message.clone())));
    rows
}
