//! A report as plain text, for `queue:autoscale:debug`: a table, a bar and the findings.

use serde_json::Value;

use super::findings::printable;

const BAR_WIDTH: f64 = 50.0;

/// Takes the JSON of [`super::explain::Report`].
pub fn lines(report: &Value) -> Vec<String> {
    let mut lines = table(&rows(report));
    if report["memory"].is_object() {
        lines.extend(bar(&report["memory"]));
    }
    if report["in_manager"] == false {
        let note = "CPU usage, measured jobs, past peaks and OOM holds are known only to the \
                    manager, so its ceiling may differ.";
        lines.push(note.to_owned());
    }
    lines.push(String::new());
    match list(&report["findings"]) {
        [] => lines.push("No findings.".to_owned()),
        findings => {
            lines.push("Findings:".to_owned());
            lines.extend(
                findings
                    .iter()
                    .map(|finding| format!("- {}", text(&finding["message"]))),
            );
        }
    }
    lines
}

fn rows(report: &Value) -> Vec<(String, String)> {
    let mut rows = Vec::new();
    let mut scopes = Vec::from_iter(list(&report["memory"]["scopes"]));
    scopes.sort_by_key(|scope| scope["primary"] != true);
    for scope in scopes {
        let (used, limit) = (number(&scope["used_mb"]), number(&scope["limit_mb"]));
        let applies = if scope["primary"] == true {
            "Memory limit"
        } else {
            "Also within"
        };
        rows.push((
            format!("{applies}: {}", text(&scope["scope"])),
            format!(
                "{used:.0} of {limit:.0} MB used ({})",
                text(&scope["source"])
            ),
        ));
    }
    let mut add = |label: &str, value| rows.push((label.to_owned(), value));
    let (cpu, ceiling) = (&report["cpu"], &report["ceiling"]);
    if cpu.is_object() {
        add(
            "Cores",
            format!("{} ({})", number(&cpu["cores"]), text(&cpu["source"])),
        );
    }
    add(
        "OOM kills",
        report["oom_kills"]
            .as_i64()
            .map_or("unknown".to_owned(), |n| n.to_string()),
    );

    let asked = |entry: &&Value| entry["workload"] == ceiling["workload"];
    let workers = list(&report["workers"]);
    let all: f64 = workers
        .iter()
        .fold(0.0, |sum, live| sum + number(&live["count"]));
    let own = workers.iter().find(asked).map_or("0".to_owned(), |live| {
        let (held, peak) = (number(&live["resident_mb"]), number(&live["peak_mb"]));
        format!(
            "{}, holding {held:.0} MB, the largest peak {peak:.0} MB",
            live["count"]
        )
    });
    add("Queue", text(&ceiling["workload"]));
    add("Its live workers", own);
    add("All live workers", all.to_string());
    if let Some(cost) = list(&report["estimates"]).iter().find(asked) {
        let (mb, cores) = (number(&cost["memory_mb"]), number(&cost["cpu_cores"]));
        let (mb_from, cores_from) = (text(&cost["memory_source"]), text(&cost["cpu_source"]));
        add(
            "Cost per worker",
            format!(
                "{} MB ({mb_from}), {cores:.2} cores ({cores_from})",
                mb.trunc()
            ),
        );
    }
    if cpu.is_object() {
        let idle = if cpu["usage_percent"].is_null() {
            ", if the CPU is idle"
        } else {
            ""
        };
        add("Workers by CPU", format!("{}{idle}", ceiling["by_cpu"]));
        add(
            "Workers by memory",
            format!("{} ({})", ceiling["by_memory"], text(&ceiling["reason"])),
        );
    }
    add(
        "Host ceiling",
        format!(
            "{} (bound by: {})",
            ceiling["workers"],
            text(&ceiling["bound_by"])
        ),
    );
    rows
}

/// Drawn as the package's other tables are.
fn table(rows: &[(String, String)]) -> Vec<String> {
    let width = |cell: fn(&(String, String)) -> &String| {
        rows.iter()
            .map(|row| cell(row).chars().count())
            .max()
            .unwrap_or(0)
    };
    let (left, right) = (width(|row| &row.0), width(|row| &row.1));
    let rule = format!("+-{}-+-{}-+", "-".repeat(left), "-".repeat(right));
    let padded =
        |cell: &str, width: usize| cell.to_owned() + &" ".repeat(width - cell.chars().count());
    let body = (rows.iter())
        .map(|(label, value)| format!("| {} | {} |", padded(label, left), padded(value, right)));
    [rule.clone()]
        .into_iter()
        .chain(body)
        .chain([rule])
        .collect()
}

fn bar(memory: &Value) -> [String; 2] {
    let [limit, used, reserved, free] =
        ["limit_mb", "used_mb", "reserved_mb", "free_mb"].map(|key| number(&memory[key]));
    let edge = |mb: f64| ((mb / limit).clamp(0.0, 1.0) * BAR_WIDTH).round() as usize;
    let (used_to, reserved_to) = (edge(used), edge(used + reserved));
    let cell = |at| match at {
        _ if at < used_to => '#',
        _ if at < reserved_to => '=',
        _ => '.',
    };
    [
        format!(
            "[{}] {limit:.0} MB",
            String::from_iter((0..BAR_WIDTH as usize).map(cell))
        ),
        format!(" # used {used:.0} MB   = reserved {reserved:.0} MB   . free {free:.0} MB"),
    ]
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or(f64::NAN)
}

fn text(value: &Value) -> String {
    printable(value.as_str().unwrap_or_default())
}
