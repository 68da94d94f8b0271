//! The two explanations that `queue:autoscale -vv` prints.

use crate::sizing::calculator::{ByCpu, Capacity};

pub const UNREADABLE: &str = "system metrics unavailable - using fallback";
pub const UNREADABLE_FACTOR: &str = "system_metrics_unavailable";

pub fn cpu(cpu: &ByCpu) -> String {
    let mut line = Line::new();
    line.whole(cpu.max_percent).text("% of ").cores(cpu.cores);
    line.text(" cores, current usage: ")
        .tenths(cpu.percent)
        .text("%");
    line.0
}

pub fn memory(capacity: &Capacity) -> String {
    let memory = &capacity.memory;
    let mut line = Line::new();
    line.tenths(memory.headroom_mb / 1024.0)
        .text("GB available of ");
    line.tenths(memory.limit_mb / 1024.0)
        .text("GB (")
        .text(memory.scope.name());
    if let Some(scope) = memory.capped_by {
        line.text(", capped by ")
            .text(scope.name())
            .text(" free memory");
    }
    line.text("), ")
        .whole(memory.per_worker.value as i64)
        .text("MB/worker");
    if memory.watched_charge_mb >= 1.0 {
        line.text("; ")
            .whole(memory.watched_charge_mb as i64)
            .text("MB held for settling workers");
    }
    if memory.reserve_mb >= 1.0 {
        line.text("; ")
            .whole(memory.reserve_mb as i64)
            .text("MB reserved for peaks");
    }
    if let Some(rule) = capacity.rule {
        line.text("; ").text(rule.reason());
    }
    line.0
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
