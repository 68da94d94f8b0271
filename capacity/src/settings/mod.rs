//! The settings under `queue-autoscale.`, with their defaults.

pub mod quantity;

use std::borrow::Cow;

use quantity::Kind;

pub const DEFAULT_WORKER_MB: f64 = 128.0;
pub const DEFAULT_WORKER_CORES: f64 = 0.2;
pub const MEMORY_LIMIT_VARIABLE: &str = "QUEUE_AUTOSCALE_MEMORY_LIMIT_MB";
pub const OOM_BACKOFF_VARIABLE: &str = "QUEUE_AUTOSCALE_OOM_BACKOFF_SECONDS";

/// The keys under `limits.` that sizing reads.
pub const LIMIT_KEYS: [&str; 8] = [
    "max_cpu_percent",
    "max_memory_percent",
    "reserve_cpu_cores",
    "worker_cpu_core_estimate",
    "worker_memory_mb_estimate",
    "memory_limit_mb",
    "worker_settle_seconds",
    "oom_backoff_seconds",
];

/// A year. A longer time would overflow a date.
const MAX_SECONDS: f64 = 365.0 * 86_400.0;

/// A value as the application gave it.
#[derive(Clone, Debug, PartialEq)]
pub enum Raw<'a> {
    Absent,
    Null,
    Number(f64),
    Text(Cow<'a, str>),
    /// Anything else, described: `true`, `an array`.
    Other(&'static str),
}

/// Where settings come from.
pub trait Config {
    /// `limits.<key>`
    fn limit(&self, key: &str) -> Raw<'_>;
    /// `cpu_cores` and `memory_mb` under `resources`, in the entry of `queues` that matches.
    fn resources(&self, queue: &[u8]) -> [Raw<'_>; 2];
    /// `cluster.enabled`
    fn clustered(&self) -> bool;

    /// Keys that differ from one of ours in case alone: as typed, and as they should be.
    fn miscased_keys(&self) -> Vec<(String, &'static str)> {
        Vec::new()
    }

    /// Of the environment.
    fn variable(&self, _name: &str) -> Option<String> {
        None
    }
}

/// A setting that was not understood, and so not used.
#[derive(Clone, Debug, PartialEq)]
pub struct Ignored {
    pub key: String,
    pub value: String,
    pub expected: &'static str,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Limits {
    pub max_cpu_percent: i64,
    pub max_memory_percent: i64,
    pub reserve_cores: f64,
    pub worker_cores: f64,
    pub worker_mb: f64,
    pub memory_limit_mb: Option<f64>,
    pub settle_seconds: i64,
    pub oom_backoff_seconds: i64,
    pub clustered: bool,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            max_cpu_percent: 85,
            max_memory_percent: 85,
            reserve_cores: 0.2,
            worker_cores: DEFAULT_WORKER_CORES,
            worker_mb: DEFAULT_WORKER_MB,
            memory_limit_mb: None,
            settle_seconds: 30,
            oom_backoff_seconds: 300,
            clustered: false,
        }
    }
}

impl Limits {
    pub fn read(config: &(impl Config + ?Sized), ignored: &mut Vec<Ignored>) -> Self {
        let base = Self::read_worker_cost(config, ignored);
        let mut read = |key, kind, variable| limit(config, key, kind, variable, ignored);
        let whole = |number: f64| number.clamp(0.0, MAX_SECONDS) as i64;
        let [max_cpu, max_memory, reserve, _, _, memory, settle, backoff] = LIMIT_KEYS;
        Self {
            max_cpu_percent: read(max_cpu, Kind::Percent, None).map_or(base.max_cpu_percent, whole),
            max_memory_percent: read(max_memory, Kind::Percent, None)
                .map_or(base.max_memory_percent, whole),
            reserve_cores: read(reserve, Kind::Cores, None).unwrap_or(base.reserve_cores),
            memory_limit_mb: read(memory, Kind::Megabytes, Some(MEMORY_LIMIT_VARIABLE))
                .filter(|&mb| mb > 0.0),
            settle_seconds: read(settle, Kind::Seconds, None).map_or(base.settle_seconds, whole),
            oom_backoff_seconds: read(backoff, Kind::Seconds, Some(OOM_BACKOFF_VARIABLE))
                .map_or(base.oom_backoff_seconds, whole),
            clustered: config.clustered(),
            ..base
        }
    }

    /// Reads the two settings that an estimate depends on, and leaves the rest at their defaults.
    pub fn read_worker_cost(config: &(impl Config + ?Sized), ignored: &mut Vec<Ignored>) -> Self {
        let [_, _, _, cores, mb, ..] = LIMIT_KEYS;
        let mut read = |key, kind| limit(config, key, kind, None, ignored);
        Self {
            worker_cores: read(cores, Kind::Cores).unwrap_or(DEFAULT_WORKER_CORES),
            worker_mb: read(mb, Kind::Megabytes)
                .unwrap_or(DEFAULT_WORKER_MB)
                .trunc(),
            ..Self::default()
        }
    }
}

/// `limits.<key>` or, where the config lacks that key, the environment's `variable`.
fn limit(
    config: &(impl Config + ?Sized),
    key: &str,
    kind: Kind,
    variable: Option<&str>,
    ignored: &mut Vec<Ignored>,
) -> Option<f64> {
    match (config.limit(key), variable) {
        (Raw::Absent, Some(name)) => {
            let raw = Raw::Text(config.variable(name)?.into());
            number(&raw, kind, || name.to_owned(), ignored)
        }
        (raw, _) => number(
            &raw,
            kind,
            || format!("queue-autoscale.limits.{key}"),
            ignored,
        ),
    }
}

/// What a queue's own entry says that one of its workers costs.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Declared {
    pub cores: Option<f64>,
    pub mb: Option<f64>,
}

impl Declared {
    pub fn read(config: &(impl Config + ?Sized), queue: &[u8], ignored: &mut Vec<Ignored>) -> Self {
        let [cores, mb] = config.resources(queue);
        let key = |name| {
            let queue = String::from_utf8_lossy(queue);
            format!("queue-autoscale.queues.{queue}.resources.{name}")
        };
        Self {
            cores: number(&cores, Kind::Cores, || key("cpu_cores"), ignored),
            mb: number(&mb, Kind::Megabytes, || key("memory_mb"), ignored),
        }
    }
}

/// Whether the package, which casts a setting to a number, would misread this one.
pub fn is_worded(raw: &Raw) -> bool {
    match raw {
        Raw::Absent => false,
        Raw::Number(number) => !number.is_finite(),
        Raw::Text(text) => !text.trim_ascii().parse().is_ok_and(f64::is_finite),
        Raw::Null | Raw::Other(_) => true,
    }
}

fn number(
    raw: &Raw,
    kind: Kind,
    key: impl Fn() -> String,
    ignored: &mut Vec<Ignored>,
) -> Option<f64> {
    let number = match raw {
        Raw::Absent | Raw::Null => return None,
        Raw::Number(number) => Some(*number),
        Raw::Text(text) => kind.parse(quantity::trimmed(text)?),
        Raw::Other(_) => None,
    };
    let number = number.filter(|&number| kind.admits(number));
    if number.is_none() {
        ignored.push(Ignored {
            key: key(),
            value: shown(raw),
            expected: kind.expected(),
        });
    }
    number
}

/// Short, and on one line whatever it holds.
fn shown(raw: &Raw) -> String {
    match raw {
        Raw::Absent | Raw::Null => "null".to_owned(),
        Raw::Number(number) => number.to_string(),
        Raw::Text(text) => format!("{:?}", text.chars().take(80).collect::<String>()),
        Raw::Other(what) => (*what).to_owned(),
    }
}
