//! The two explanations that `queue:autoscale -vv` prints.

use crate::manager::cycle::Answer;
use crate::sizing::ceiling::{Bound, Ceiling, Rule};

pub const UNREADABLE: &str = "system metrics unavailable - using fallback";
pub const UNREADABLE_FACTOR: &str = "system_metrics_unavailable";

/// The explanation of whichever bound is the least.
pub fn reason(answer: &Answer) -> String {
    match answer.ceiling.bound {
        Bound::Cpu => cpu(&answer.ceiling),
        _ => memory(answer),
    }
}

pub fn cpu(ceiling: &Ceiling) -> String {
    let cpu = &ceiling.cpu;
    let mut line = Line::new();
    line.whole(cpu.max_percent).text("% of ").cores(cpu.cores);
    line.text(" cores, current usage: ")
        .tenths(cpu.percent)
        .text("%");
    if ceiling.bound == Bound::Cpu {
        line.text(rule(ceiling));
    }
    line.0
}

pub fn memory(answer: &Answer) -> String {
    let (ceiling, memory) = (&answer.ceiling, &answer.ceiling.memory);
    let mut line = Line::new();
    let size = |line: &mut Line, mb: f64| {
        if answer.has_pool && mb < 1024.0 {
            line.whole(mb as i64).text("MB");
        } else {
            line.tenths(mb / 1024.0).text("GB");
        }
    };
    size(&mut line, memory.headroom_mb);
    size(line.text(" available of "), memory.limit_mb);
    line.text(" (").text(memory.scope.name());
    if let Some(scope) = memory.capped_by {
        line.text(", capped by ")
            .text(scope.name())
            .text(" free memory");
    }
    line.text("), ")
        .whole(memory.per_worker.value as i64)
        .text("MB/worker");
    if answer.cost.is_unseen {
        line.text(" until one has been measured");
    }

    let settling_mb = memory.charges.settling_mb;
    let amounts = [
        (memory.reclaimable_mb, "MB of used memory can be reclaimed"),
        (-memory.reclaimable_mb, "MB of cache cannot be reclaimed"),
        (
            if answer.has_pool { settling_mb } else { 0.0 },
            "MB held for settling workers",
        ),
        (memory.reserve_mb, "MB reserved for peaks"),
    ];
    for (mb, clause) in amounts.into_iter().filter(|&(mb, _)| mb >= 1.0) {
        line.text("; ").whole(mb as i64).text(clause);
    }
    match (ceiling.bound, ceiling.waiting) {
        (Bound::Cpu, _) => return line.0,
        (Bound::Memory, _) => &mut line,
        (Bound::Waiting, 1) => line.text("; 1 worker waits for memory"),
        (Bound::Waiting, count) => line
            .text("; ")
            .whole(count as i64)
            .text(" workers wait for memory"),
        (Bound::Tasks, _) => line.text("; pids.max allows no more"),
        (Bound::OomHold, _) => line.text("; held at this count after an OOM kill"),
    }
    .text(rule(ceiling));
    line.0
}

fn rule(ceiling: &Ceiling) -> &'static str {
    match ceiling.rule {
        Some(Rule::EmptyQueue) => "; a queue with no worker admits one",
        Some(Rule::EmptyPool) => "; an empty pool admits one worker",
        None => "",
    }
}

/// `format!` would cost more than all the rest of a calculation.
struct Line(String);

impl Line {
    fn new() -> Self {
        Self(String::with_capacity(128))
    }

    fn text(&mut self, text: &str) -> &mut Self {
        self.0.push_str(text);
        self
    }

    fn whole(&mut self, number: i64) -> &mut Self {
        self.text(itoa::Buffer::new().format(number))
    }

    /// As `%.1f`.
    fn tenths(&mut self, number: f64) -> &mut Self {
        let scaled = number * 10.0;
        // A tie may be the multiplication's doing, so those go to the exact formatter.
        if !(0.0..1e15).contains(&scaled) || scaled.fract() == 0.5 {
            return self.text(&format!("{number:.1}"));
        }
        let tenths = scaled.round() as i64;
        self.whole(tenths / 10).text(".").whole(tenths % 10)
    }

    /// To the millicore, with no trailing zero.
    fn cores(&mut self, cores: f64) -> &mut Self {
        let millicores = (cores * 1000.0).round() as i64;
        self.whole(millicores / 1000);
        let mut rest = (millicores % 1000).abs();
        if rest > 0 {
            self.text(".");
        }
        while rest > 0 {
            self.whole(rest / 100);
            rest = rest % 100 * 10;
        }
        self
    }
}
