//! A calculation as PHP arrays, with the package's keys in the package's order.

use capacity::manager::cycle::Answer;
use capacity::report::wording;
use capacity::sizing::formulas::ByCpu;
use ext_php_rs::error::Result;
use ext_php_rs::types::{ArrayKey, ZendHashTable, ZendStr, Zval};
use parking_lot::RwLock;

use super::values::Array;

/// Allocating and hashing the keys anew would add a quarter to a cached calculation.
static KEYS: RwLock<Option<&'static Keys>> = RwLock::new(None);

macro_rules! keys {
    ($($key:ident)*) => {
        struct Keys {
            $($key: &'static ZendStr,)*
        }

        /// Only at start-up do interned strings last beyond a request.
        pub fn intern_keys() {
            let keys = Keys {
                $($key: intern(stringify!($key)),)*
            };
            *KEYS.write() = Some(Box::leak(Box::new(keys)));
        }
    };
}

keys! {
    cpu_explanation memory_explanation cpu_details memory_details error
    max_cpu_percent current_cpu_percent available_cpu_percent total_cores reserve_cores
    usable_cores worker_cpu_core_estimate cpu_estimate_source
    max_memory_percent current_memory_percent available_memory_percent total_memory_mb
    used_memory_mb headroom_mb memory_scope memory_capped_by settling_workers worker_memory_mb
    memory_estimate_source oom_backoff_ceiling oom_backoff_until
    settling_charge_mb peak_reserve_mb pool_rule reclaimable_mb
}

macro_rules! array {
    ($($key:ident: $value:expr,)*) => {{
        let keys = KEYS.read().expect("the module has started");
        let mut array = ZendHashTable::with_capacity([$(stringify!($key)),*].len() as u32);
        $(array.insert(ArrayKey::ZendString(keys.$key), $value)?;)*
        array
    }};
}

fn intern(key: &str) -> &'static ZendStr {
    // SAFETY: the engine keeps the string until after this module has shut down.
    unsafe { &*ZendStr::new_interned(key, true).into_raw() }
}

/// The OOM hold: its ceiling, and its end as text.
pub type Hold<'a> = (Option<i64>, Option<&'a str>);

pub fn result(answer: &Answer, hold: Hold) -> Result<Array> {
    let ceiling = &answer.ceiling;
    let details = array! {
        cpu_explanation: wording::cpu(ceiling),
        memory_explanation: wording::memory(answer),
        cpu_details: cpu(&ceiling.cpu)?,
        memory_details: memory(answer, hold)?,
    };
    let counts = [ceiling.cpu.workers, ceiling.memory.workers, ceiling.workers];
    list(counts, ceiling.factor, details)
}

pub fn fallback(workers: i64) -> Result<Array> {
    let details = array! {
        cpu_explanation: wording::UNREADABLE,
        memory_explanation: wording::UNREADABLE,
        error: "Failed to retrieve system limits",
    };
    list([workers; 3], wording::UNREADABLE_FACTOR, details)
}

fn list(counts: [i64; 3], factor: &str, details: Array) -> Result<Array> {
    let mut list = ZendHashTable::new();
    for count in counts {
        list.push(count)?;
    }
    list.push(factor)?;
    list.push(details)?;
    Ok(list)
}

fn cpu(cpu: &ByCpu) -> Result<Array> {
    Ok(array! {
        max_cpu_percent: cpu.max_percent,
        current_cpu_percent: cpu.percent,
        available_cpu_percent: at_least_zero(cpu.spare_percent),
        total_cores: cpu.cores,
        reserve_cores: cpu.reserve_cores,
        usable_cores: at_least_zero(cpu.spare_cores),
        worker_cpu_core_estimate: cpu.per_worker.value,
        cpu_estimate_source: cpu.per_worker.origin.name(),
    })
}

fn memory(answer: &Answer, (oom_ceiling, oom_until): Hold) -> Result<Array> {
    let memory = &answer.ceiling.memory;
    Ok(array! {
        max_memory_percent: memory.max_percent,
        current_memory_percent: memory.percent_of_limit(memory.used_mb),
        available_memory_percent: memory.percent_of_limit(memory.headroom_mb),
        total_memory_mb: memory.limit_mb,
        used_memory_mb: memory.used_mb,
        headroom_mb: memory.headroom_mb,
        memory_scope: memory.scope.name(),
        memory_capped_by: memory.capped_by.map(|scope| scope.name()),
        settling_workers: memory.charges.settling_workers as i64,
        worker_memory_mb: memory.per_worker.value,
        memory_estimate_source: memory.per_worker.origin.name(),
        oom_backoff_ceiling: oom_ceiling,
        oom_backoff_until: oom_until,
        settling_charge_mb: memory.charges.settling_mb,
        peak_reserve_mb: memory.reserve_mb,
        pool_rule: answer.ceiling.rule.map(|rule| rule.name()),
        reclaimable_mb: memory.reclaimable_mb,
    })
}

/// As the package's `max($number, 0)`, whose zero is an integer.
fn at_least_zero(number: f64) -> Zval {
    let mut value = Zval::new();
    if number < 0.0 {
        value.set_long(0);
    } else {
        value.set_double(number);
    }
    value
}
