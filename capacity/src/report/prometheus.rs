//! The report in Prometheus's text format.

use std::collections::{BTreeMap, BTreeSet};

use super::explain::{Job, Report, Workers};
use crate::reading::BYTES_PER_MB;

/// The workloads with the most workers, and the classes with the largest peaks.
const MAX_LABELS: usize = 50;

pub fn text(report: &Report) -> String {
    let mut text = Text::default();
    let memory = report.memory.as_ref();
    let sizes = [
        (
            "limit",
            "The limit that applies.",
            memory.map(|it| it.limit_mb),
        ),
        (
            "used",
            "Memory in use that cannot be reclaimed.",
            memory.map(|it| it.taken_mb()),
        ),
        (
            "reserved",
            "Unused memory that new workers may not have.",
            memory.map(|it| it.reserved_mb),
        ),
        (
            "free",
            "Memory for new workers.",
            memory.map(|it| it.free_mb),
        ),
    ];
    for (name, help, mb) in sizes {
        text.plain(&format!("memory_{name}_bytes"), help, mb.map(bytes));
    }
    let kills = report.oom_kills.map(|kills| kills as f64);
    text.plain("oom_kills_total", "The kernel's count of OOM kills.", kills);

    let manager = report.manager.as_ref();
    let is_up = f64::from(u8::from(manager.is_some()));
    text.plain("manager_up", "Whether a manager was found.", Some(is_up));
    let ceiling = manager.map(|it| it.ceiling as f64);
    text.plain(
        "manager_ceiling_workers",
        "The manager's last ceiling.",
        ceiling,
    );
    let age = manager.map(|it| it.age_seconds);
    text.plain(
        "manager_decision_age_seconds",
        "The age of that ceiling.",
        age,
    );

    workers(&mut text, &report.workers);
    jobs(&mut text, &report.jobs);

    let mut findings: BTreeMap<_, f64> = BTreeMap::new();
    for finding in &report.findings {
        let urgent = label("urgent", &finding.urgent.to_string());
        *(findings.entry(label("code", finding.code) + "," + &urgent)).or_default() += 1.0;
    }
    text.family("findings", "Findings of each kind.", findings);
    text.0
}

fn workers(text: &mut Text, all: &[Workers]) {
    let mut largest = Vec::from_iter(all);
    largest.sort_by_key(|it| std::cmp::Reverse(it.count));
    let largest = labelled("workload", largest, |it| &it.workload);
    let by_state = largest.iter().flat_map(|(workload, it)| {
        let unreported = it.count - it.running - it.waiting - it.idle;
        let states = [
            ("running", it.running),
            ("waiting", it.waiting),
            ("idle", it.idle),
            ("unreported", unreported),
        ];
        states.map(|(state, count)| {
            (
                format!("{workload},{}", label("state", state)),
                count as f64,
            )
        })
    });
    text.family("workers", "Live workers.", by_state);
    let each = |value: fn(&Workers) -> f64| {
        (largest.iter()).map(move |(labels, it)| (labels.clone(), value(it)))
    };
    let held = each(|it| bytes(it.resident_mb));
    text.family("workers_memory_bytes", "The workers' private memory.", held);
    let waits = each(|it| it.longest_wait_seconds);
    text.family(
        "longest_wait_seconds",
        "The longest present wait for memory.",
        waits,
    );
}

fn jobs(text: &mut Text, all: &[Job]) {
    let largest = labelled("class", all, |it| &it.class);
    let mut family = |name, help, value: fn(&Job) -> f64| {
        let samples = largest
            .iter()
            .map(|(labels, it)| (labels.clone(), value(it)));
        text.family(name, help, samples);
    };
    family("job_runs_total", "Runs that were measured.", |it| {
        it.runs as f64
    });
    family("job_kills_total", "Runs that were OOM-killed.", |it| {
        it.kills as f64
    });
    family("job_typical_bytes", "What a run typically takes.", |it| {
        bytes(it.typical_mb)
    });
    family("job_peak_bytes", "The most that a recent run took.", |it| {
        bytes(it.peak_mb)
    });
}

/// Two names that were cut to the same text would make the whole page invalid.
fn labelled<'a, T>(
    name: &str,
    items: impl IntoIterator<Item = &'a T>,
    value: fn(&T) -> &String,
) -> Vec<(String, &'a T)> {
    let mut seen = BTreeSet::new();
    let distinct = items.into_iter().filter(|item| seen.insert(value(item)));
    let with_label = |item| (label(name, value(item)), item);
    distinct.take(MAX_LABELS).map(with_label).collect()
}

fn label(name: &str, value: &str) -> String {
    let escape = |c: char| match c {
        '\\' | '"' => format!("\\{c}"),
        _ if c.is_control() => c.escape_default().to_string().replace('\\', r"\\"),
        _ => c.to_string(),
    };
    format!(
        "{name}=\"{}\"",
        String::from_iter(value.chars().map(escape))
    )
}

fn bytes(mb: f64) -> f64 {
    (mb * BYTES_PER_MB).round()
}

#[derive(Default)]
struct Text(String);

impl Text {
    fn plain(&mut self, name: &str, help: &str, value: Option<f64>) {
        self.family(name, help, value.map(|value| (String::new(), value)));
    }

    fn family(&mut self, name: &str, help: &str, samples: impl IntoIterator<Item = (String, f64)>) {
        let name = format!("queue_autoscale_{name}");
        let kind = if name.ends_with("_total") {
            "counter"
        } else {
            "gauge"
        };
        for (place, (labels, value)) in samples.into_iter().enumerate() {
            if place == 0 {
                self.0 += &format!("# HELP {name} {help}\n# TYPE {name} {kind}\n");
            }
            self.0 += &match labels.as_str() {
                "" => format!("{name} {value}\n"),
                _ => format!("{name}{{{labels}}} {value}\n"),
            };
        }
    }
}
