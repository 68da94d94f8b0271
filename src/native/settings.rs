//! Finds settings in the array that `config('queue-autoscale')` returned.

use std::ffi::CString;

use capacity::host::process::name;
use capacity::settings::{Config, LIMIT_KEYS, Raw};
use ext_php_rs::convert::FromZval;
use ext_php_rs::flags::DataType;
use ext_php_rs::types::{ZendHashTable, Zval};

use super::values::{by_name, entries};

const RESOURCE_KEYS: [&str; 2] = ["cpu_cores", "memory_mb"];

pub struct Settings<'a> {
    all: &'a ZendHashTable,
    limits: Option<&'a ZendHashTable>,
}

impl<'a> FromZval<'a> for Settings<'a> {
    const TYPE: DataType = DataType::Array;

    fn from_zval(zval: &'a Zval) -> Option<Self> {
        let all = zval.array()?;
        Some(Self {
            all,
            limits: section(all, "limits"),
        })
    }
}

impl Config for Settings<'_> {
    fn limit(&self, key: &str) -> Raw<'_> {
        raw(self.limits.and_then(|limits| limits.get(key)))
    }

    fn resources(&self, queue: &[u8]) -> [Raw<'_>; 2] {
        let resources = section(self.all, "queues")
            .and_then(|queues| entry(queues, queue)?.array())
            .and_then(|entry| section(entry, "resources"));
        RESOURCE_KEYS.map(|key| raw(resources.and_then(|given| given.get(key))))
    }

    fn clustered(&self) -> bool {
        section(self.all, "cluster")
            .and_then(|cluster| cluster.get("enabled"))
            .is_some_and(|enabled| enabled.dereference().coerce_to_bool())
    }

    fn miscased_keys(&self) -> Vec<(String, &'static str)> {
        let mut found = Vec::new();
        let mut check = |path: &str, array: Option<&ZendHashTable>, known: &[&'static str]| {
            for (typed, _) in array.into_iter().flat_map(by_name) {
                let is_meant = |key: &&&str| **key != typed && key.eq_ignore_ascii_case(&typed);
                let meant = known.iter().find(is_meant);
                found.extend(meant.map(|key| (format!("queue-autoscale.{path}{typed}"), *key)));
            }
        };
        check(
            "",
            Some(self.all),
            &["limits", "queues", "groups", "cluster"],
        );
        check("limits.", self.limits, &LIMIT_KEYS);
        for (queue, entry) in section(self.all, "queues").into_iter().flat_map(by_name) {
            check(&format!("queues.{queue}."), entry.array(), &["resources"]);
            let resources = entry.array().and_then(|entry| section(entry, "resources"));
            check(
                &format!("queues.{queue}.resources."),
                resources,
                &RESOURCE_KEYS,
            );
        }
        found
    }

    /// `App::settings()` adds the variables of `.env` where Laravel has not loaded them.
    fn variable(&self, name: &str) -> Option<String> {
        crate::environment::variable(name)
            .or_else(|| section(self.all, "dotenv")?.get(name)?.string())
    }
}

/// The queue's own entry, else the first glob that matches, else its name as a dotted path.
fn entry<'a>(queues: &'a ZendHashTable, queue: &[u8]) -> Option<&'a Zval> {
    let text = str::from_utf8(queue).ok();
    // A watched worker's queue comes escaped, if it is not UTF-8.
    let is_binary_match = |key: &[u8]| !key.is_ascii() && name(key) == name(queue);
    text.and_then(|text| queues.get(text))
        .or_else(|| find(queues, is_binary_match))
        .or_else(|| find(queues, |key| matches_glob(key, queue)))
        .or_else(|| {
            let (first, rest) = text?.split_once('.')?;
            rest.split('.')
                .try_fold(queues.get(first)?, |level, part| level.array()?.get(part))
        })
}

fn find(array: &ZendHashTable, wanted: impl Fn(&[u8]) -> bool) -> Option<&Zval> {
    entries(array)
        .find(|(key, _)| key.zend_str().is_some_and(|key| wanted(key.as_bytes())))
        .map(|(_, value)| value)
}

/// As PHP's `fnmatch()`, which the package uses.
fn matches_glob(pattern: &[u8], queue: &[u8]) -> bool {
    if !pattern.iter().any(|byte| b"*?[".contains(byte)) {
        return false;
    }
    let (Ok(pattern), Ok(queue)) = (CString::new(pattern), CString::new(queue)) else {
        return false;
    };
    // SAFETY: both are C strings that outlive the call.
    unsafe { libc::fnmatch(pattern.as_ptr(), queue.as_ptr(), 0) == 0 }
}

fn section<'a>(array: &'a ZendHashTable, key: &str) -> Option<&'a ZendHashTable> {
    array.get(key)?.array()
}

fn raw(value: Option<&Zval>) -> Raw<'_> {
    let Some(value) = value.map(Zval::dereference) else {
        return Raw::Absent;
    };
    if let Some(number) = super::values::number(value) {
        return Raw::Number(number);
    }
    if let Some(text) = value.zend_str() {
        return Raw::Text(String::from_utf8_lossy(text.as_bytes()));
    }
    match value.get_type() {
        // getenv() gives false for a variable that is not set.
        DataType::Null | DataType::False => Raw::Null,
        DataType::True => Raw::Other("true"),
        DataType::Array => Raw::Other("an array"),
        _ => Raw::Other("an object"),
    }
}
