//! Quantities as people type them: `2048`, ` 4 GiB `, `500m`, `70%`.

/// Kinds of quantity, each with its units and its range.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Percent,
    Megabytes,
    Cores,
    Seconds,
}

/// A byte count typed where MB were meant lands above this, which is 16 TB.
const MAX_MB: f64 = (1 << 24) as f64;

impl Kind {
    /// The number in this kind's own unit.
    pub fn parse(self, text: &str) -> Option<f64> {
        if let Ok(number) = text.parse() {
            return Some(number);
        }
        let digits = text.trim_end_matches(|c: char| c.is_alphabetic() || c == '%');
        let number: f64 = digits.trim_end().parse().ok()?;
        let (times, over) = self.unit(&text[digits.len()..])?;
        Some(number * times / over)
    }

    pub fn admits(self, number: f64) -> bool {
        match self {
            // 0.85 is more likely a fraction than a wish for under one percent.
            Self::Percent => number == 0.0 || (1.0..=100.0).contains(&number),
            Self::Megabytes => (0.0..=MAX_MB).contains(&number),
            Self::Cores | Self::Seconds => number.is_finite(),
        }
    }

    pub fn expected(self) -> &'static str {
        match self {
            Self::Percent => "a percentage from 1 to 100, such as 85 or 85%",
            Self::Megabytes => "MB or a size with its unit, such as 4096 or 4Gi",
            Self::Cores => "cores or millicores, such as 0.5 or 500m",
            Self::Seconds => "seconds or a time with its unit, such as 300 or 5m",
        }
    }

    /// Memory units are all binary, as they are in php.ini, Docker and systemd.
    fn unit(self, unit: &str) -> Option<(f64, f64)> {
        Some(match (self, unit.to_ascii_lowercase().as_str()) {
            (Self::Percent, "%") => (1.0, 1.0),
            (Self::Megabytes, "k" | "kb" | "ki" | "kib") => (1.0, 1024.0),
            (Self::Megabytes, "m" | "mb" | "mi" | "mib") => (1.0, 1.0),
            (Self::Megabytes, "g" | "gb" | "gi" | "gib") => (1024.0, 1.0),
            (Self::Megabytes, "t" | "tb" | "ti" | "tib") => (1024.0 * 1024.0, 1.0),
            (Self::Cores, "m") => (1.0, 1000.0),
            (Self::Cores, "core" | "cores" | "cpu" | "cpus" | "vcpu" | "vcpus") => (1.0, 1.0),
            (Self::Seconds, "s" | "sec" | "second" | "seconds") => (1.0, 1.0),
            (Self::Seconds, "m" | "min" | "minute" | "minutes") => (60.0, 1.0),
            (Self::Seconds, "h" | "hour" | "hours") => (3600.0, 1.0),
            _ => return None,
        })
    }
}

/// The text without what editors and env files leave around it, or `None` if nothing is left.
pub fn trimmed(text: &str) -> Option<&str> {
    let text =
        text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '"' | '\'' | '\u{feff}'));
    // These are the words that Laravel's env() reads as nothing.
    let nothing = ["", "null", "(null)", "empty", "(empty)"];
    (!nothing.iter().any(|word| text.eq_ignore_ascii_case(word))).then_some(text)
}
