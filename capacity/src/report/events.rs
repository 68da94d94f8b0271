//! Log lines, each with its structured context.

use serde::Serialize;
use serde_json::{Map, Value, json};

use super::findings::{Finding, printable};
use crate::admission::Departure;
use crate::worker::event::{Event, Notice, Victim};

#[derive(Debug, Serialize)]
pub struct Line {
    pub level: &'static str,
    pub message: String,
    pub context: Value,
}

impl From<Finding> for Line {
    fn from(finding: Finding) -> Self {
        Self {
            level: "warning",
            context: json!({"finding": finding.code}),
            message: finding.message,
        }
    }
}

pub fn line((event, suppressed): &Notice) -> Line {
    let (level, message, mut context) = match event {
        Event::WorkerKilled(victim) => kill(victim, "worker_oom_killed", "A worker was OOM-killed"),
        Event::ChildKilled(victim) => kill(
            victim,
            "child_oom_killed",
            "A job's child process was OOM-killed",
        ),
        Event::Left {
            reason,
            workload,
            resting_mb,
            clean_mb,
            kept_by,
        } => {
            let (code, why) = match reason {
                Departure::Bloated => (
                    "bloated",
                    format!(
                        "it kept {:.0} MB after its jobs, and memory is short",
                        resting_mb - clean_mb
                    ),
                ),
                Departure::InTheWay => (
                    "in_the_way",
                    "a job needs its memory, and the manager starts another when there is room"
                        .to_owned(),
                ),
                Departure::Spare => (
                    "spare",
                    "it mostly waited for memory, so the pool has more workers than it can use"
                        .to_owned(),
                ),
            };
            let message = format!("A worker of {workload} left to give memory back: {why}.");
            let context = json!({
                "event": "worker_left",
                "reason": code,
                "workload": workload,
                "class": kept_by.as_ref().filter(|_| *reason == Departure::Bloated),
                "held_mb": resting_mb.round(),
                "idle_mb": clean_mb.round(),
            });
            ("info", message, context)
        }
        Event::StoodAside(reason) => (
            "warning",
            format!("queue_autoscale stood aside, and jobs run without claiming memory: {reason}."),
            json!({"event": "stood_aside", "reason": reason}),
        ),
        Event::Repaired(reason) => (
            "warning",
            format!("queue_autoscale may have to learn job sizes again: {reason}."),
            json!({"event": "record_repaired", "reason": reason}),
        ),
    };
    // Laravel's log turns the escaped line breaks of a context back into real ones.
    for value in context
        .as_object_mut()
        .into_iter()
        .flat_map(Map::values_mut)
    {
        if let Value::String(text) = value {
            *text = printable(text);
        }
    }
    if *suppressed > 0 {
        context["suppressed"] = json!(suppressed);
    }
    Line {
        level,
        message: printable(&message),
        context,
    }
}

fn kill(victim: &Victim, event: &str, what: &str) -> (&'static str, String, Value) {
    let Victim {
        pid,
        workload,
        job,
        held_mb,
        limit_mb,
    } = victim;
    let during = match job {
        Some((class, label)) => format!("while it ran {class} (job {})", label.id.text()),
        None => "between jobs".to_owned(),
    };
    let message = format!(
        "{what} {during} on {workload}. It was last seen to hold {held_mb:.0} MB, under a limit of {limit_mb:.0} MB."
    );
    let context = json!({
        "event": event,
        "class": job.as_ref().map(|(class, _)| class),
        "job_id": job.as_ref().map(|(_, label)| label.id.text()),
        "job_uuid": job.as_ref().map(|(_, label)| label.uuid.text()),
        "held_mb": held_mb.round(),
        "limit_mb": limit_mb.round(),
        "workload": workload,
        "pid": pid,
    });
    ("warning", message, context)
}
