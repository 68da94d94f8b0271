//! What `queue:capacity` and the section of `queue:autoscale:debug` print.

use super::explain::{Job, Memory, Report, Workers};
use super::layout::{Block, Style, WIDTH};

const MAX_ROWS: usize = 20;

pub fn capacity(report: &Report) -> Vec<Block> {
    let sections = [
        (report.memory.as_ref()).map_or_else(Vec::new, memory),
        manager(report),
        workers(report),
        jobs(&report.jobs),
        findings(report),
    ];
    let sections = Vec::from_iter(sections.into_iter().filter(|section| !section.is_empty()));
    sections.join(&Block::blank())
}

/// The working of one queue's ceiling, and then the same page.
pub fn debug(report: &Report) -> Vec<Block> {
    let working = vec![Block::of_facts(working(report)), Block::blank()];
    [working, capacity(report)].concat()
}

fn working(report: &Report) -> Vec<(String, String)> {
    let mut scopes = Vec::from_iter(report.memory.iter().flat_map(|memory| &memory.scopes));
    scopes.sort_by_key(|scope| !scope.primary);
    let mut facts = Vec::from_iter(scopes.into_iter().map(|scope| {
        let applies = if scope.primary {
            "Memory limit"
        } else {
            "Also within"
        };
        let (used_mb, limit_mb, source) = (scope.used_mb, scope.limit_mb, &scope.source);
        (
            format!("{applies}: {}", scope.scope),
            format!("{used_mb:.0} of {limit_mb:.0} MB used ({source})"),
        )
    }));
    let mut add = |label: &str, value| facts.push((label.to_owned(), value));
    if let Some(cpu) = &report.cpu {
        add("Cores", format!("{} ({})", cpu.cores, cpu.source));
    }
    let kills = report.oom_kills.map(|kills| kills.to_string());
    add("OOM kills", kills.unwrap_or("unknown".to_owned()));

    let ceiling = &report.ceiling;
    let workload = ceiling.workload.as_deref().unwrap_or("*");
    add("Queue", workload.to_owned());
    if let Some(cost) = report.estimate(workload) {
        let (mb, cores) = (cost.memory_mb.trunc(), cost.cpu_cores);
        let (mb_from, cores_from) = (cost.memory_source, cost.cpu_source);
        let cost = format!("{mb} MB ({mb_from}), {cores:.2} cores ({cores_from})");
        add("Cost per worker", cost);
    }
    if let (Some(cpu), Some(by_cpu), Some(by_memory)) =
        (&report.cpu, ceiling.by_cpu, ceiling.by_memory)
    {
        let proviso = cpu.usage_percent.map_or(", if the CPU is idle", |_| "");
        add("Workers by CPU", format!("{by_cpu}{proviso}"));
        add("Workers by memory", by_memory.to_string());
    }
    add(
        "Host ceiling",
        format!("{} (bound by: {})", ceiling.workers, ceiling.cause),
    );
    add("Reason", ceiling.reason.clone());
    facts
}

fn memory(memory: &Memory) -> Vec<Block> {
    let (taken_mb, limit_mb) = (memory.taken_mb(), memory.limit_mb);
    let mut heading = format!("{taken_mb:.0} of {limit_mb:.0} MB used ({})", memory.scope);
    if memory.reclaimable_mb >= 1.0 {
        heading += &format!(
            ", and {:.0} MB of cache that is room",
            memory.reclaimable_mb
        );
    }
    let cells = WIDTH - 2;
    let edge = |mb: f64| ((mb / limit_mb).clamp(0.0, 1.0) * cells as f64).round() as usize;
    let (used, reserved) = (edge(taken_mb), edge(taken_mb + memory.reserved_mb));
    let used_style = if taken_mb > limit_mb {
        Style::Error
    } else {
        Style::Info
    };
    let plain = |text: &str| (Style::Plain, text.to_owned());
    let bar = vec![
        plain("["),
        (used_style, "#".repeat(used)),
        (Style::Comment, "=".repeat(reserved.saturating_sub(used))),
        plain(&".".repeat(cells - reserved.max(used))),
        plain("]"),
    ];
    let legend = vec![
        plain(" "),
        (used_style, "#".to_owned()),
        plain(&format!(" used {taken_mb:.0} MB   ")),
        (Style::Comment, "=".to_owned()),
        plain(&format!(" reserved {:.0} MB   ", memory.reserved_mb)),
        plain(&format!(". free {:.0} MB", memory.free_mb)),
    ];
    let lines = [bar, legend].map(|spans| Block::Line { spans });
    Block::paragraph(Style::Info, "Memory:", &heading)
        .chain(lines)
        .collect()
}

fn manager(report: &Report) -> Vec<Block> {
    let text = report
        .manager
        .as_ref()
        .map_or("none was found.".to_owned(), |it| {
            format!(
                "a ceiling of {} worker{}, bound by {}, {:.0} s ago (pid {}). For {}: {}.",
                it.ceiling,
                if it.ceiling == 1 { "" } else { "s" },
                it.cause,
                it.age_seconds,
                it.pid,
                it.workload.as_deref().unwrap_or("this host"),
                it.reason,
            )
        });
    Block::paragraph(Style::Info, "Manager:", &text).collect()
}

fn workers(report: &Report) -> Vec<Block> {
    if report.workers.is_empty() {
        return Block::paragraph(Style::Info, "Workers:", "none is running.").collect();
    }
    let row = |it: &Workers| {
        let reports = it.running + it.waiting + it.idle > 0;
        let state = |count: usize| {
            if reports {
                count.to_string()
            } else {
                "?".to_owned()
            }
        };
        let cost = report.estimate(&it.workload);
        [
            it.workload.clone(),
            it.count.to_string(),
            state(it.running),
            state(it.waiting),
            state(it.idle),
            mb(it.resident_mb),
            cost.map_or(String::new(), |cost| mb(cost.memory_mb.trunc())),
        ]
    };
    let mut workers = Vec::from_iter(&report.workers);
    workers.sort_by_key(|it| std::cmp::Reverse((it.waiting > 0, it.count)));
    let headers = [
        "Queue", "All", "Running", "Waiting", "Idle", "Holding", "Cost",
    ];
    table(headers, workers.into_iter().map(row))
}

fn jobs(jobs: &[Job]) -> Vec<Block> {
    if jobs.is_empty() {
        return Block::paragraph(Style::Info, "Jobs:", "none has been measured.").collect();
    }
    let row = |job: &Job| {
        let (runs, kills) = (job.runs.to_string(), job.kills.to_string());
        // A class's first run may not have ended yet.
        let size = |size_mb| match job.runs + job.kills {
            0 => "?".to_owned(),
            _ => mb(size_mb),
        };
        [
            job.class.clone(),
            runs,
            size(job.typical_mb),
            size(job.peak_mb),
            kills,
        ]
    };
    let headers = ["Job class", "Runs", "Typical", "Peak", "Kills"];
    table(headers, jobs.iter().map(row))
}

fn table<const N: usize>(
    headers: [&'static str; N],
    rows: impl ExactSizeIterator<Item = [String; N]>,
) -> Vec<Block> {
    let left_out = rows.len().saturating_sub(MAX_ROWS);
    let mut blocks = vec![Block::of_names(headers, rows.take(MAX_ROWS).collect())];
    if left_out > 0 {
        let note = format!("And {left_out} more, which queue:capacity --json lists.");
        blocks.extend(Block::paragraph(Style::Plain, "", &note));
    }
    blocks
}

fn findings(report: &Report) -> Vec<Block> {
    let heading = |style, text: &str| Block::Line {
        spans: vec![(style, text.to_owned())],
    };
    if report.findings.is_empty() {
        return vec![heading(Style::Info, "No findings.")];
    }
    let each = report.findings.iter().flat_map(|finding| {
        let (style, mark) = if finding.urgent {
            (Style::Error, "!")
        } else {
            (Style::Comment, "-")
        };
        Block::paragraph(style, mark, &finding.message)
    });
    [heading(Style::Comment, "Findings:")]
        .into_iter()
        .chain(each)
        .collect()
}

fn mb(mb: f64) -> String {
    format!("{mb:.0} MB")
}
