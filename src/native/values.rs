//! Conversions between PHP's values and the core crate's.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use capacity::host::process;
use capacity::manager::explain::QueueMinimum;
use capacity::reading::Pid;
use capacity::sizing::estimate::{Estimate, Figure, Origin};
use ext_php_rs::binary_slice::BinarySlice;
use ext_php_rs::boxed::ZBox;
use ext_php_rs::error::Result;
use ext_php_rs::types::{ZendHashTable, Zval};

pub type Array = ZBox<ZendHashTable>;

/// A PHP string, which need not be UTF-8.
pub type Bytes<'a> = BinarySlice<'a, u8>;

/// The library's own iterator copies each key, and panics on one that is not UTF-8.
pub fn entries(array: &ZendHashTable) -> impl Iterator<Item = (Zval, &Zval)> {
    let mut entries = array.iter();
    std::iter::from_fn(move || entries.next_zval())
}

pub fn items(array: &ZendHashTable) -> impl Iterator<Item = &Zval> {
    entries(array).map(|(_, item)| item)
}

pub fn number(value: &Zval) -> Option<f64> {
    value.double().or_else(|| Some(value.long()? as f64))
}

pub fn numbers(array: &ZendHashTable) -> Vec<f64> {
    items(array).filter_map(number).collect()
}

pub fn path(bytes: &[u8]) -> &Path {
    Path::new(OsStr::from_bytes(bytes))
}

pub fn pid(value: &Zval) -> Option<Pid> {
    value.long()?.try_into().ok()
}

/// The entries of an array with their keys as text.
pub fn by_name(array: &ZendHashTable) -> impl Iterator<Item = (String, &Zval)> {
    entries(array).filter_map(|(key, value)| {
        let name = key
            .zend_str()
            .map(|name| process::name(name.as_bytes()).into_owned());
        Some((name.or_else(|| Some(key.long()?.to_string()))?, value))
    })
}

pub fn minimums(array: &ZendHashTable) -> Vec<QueueMinimum> {
    by_name(array)
        .filter_map(|(workload, minimum)| Some((workload, minimum.long()?)))
        .collect()
}

/// From a list of cores, MB and the two sources: the order of `ResourceEstimate`'s constructor.
pub fn estimate(list: &ZendHashTable) -> Option<Estimate> {
    let figure = |at| {
        let origin = Origin::named(list.get_index(at + 2)?.str()?)?;
        Some(Figure::new(number(list.get_index(at)?)?, origin))
    };
    Some(Estimate {
        cpu: figure(0)?,
        memory: figure(1)?,
    })
}

/// The same list, and then the two sample counts.
pub fn estimate_list(Estimate { cpu, memory }: Estimate) -> Result<Array> {
    let mut list = ZendHashTable::new();
    list.push(cpu.value)?;
    list.push(memory.value)?;
    list.push(cpu.origin.name())?;
    list.push(memory.origin.name())?;
    list.push(cpu.samples)?;
    list.push(memory.samples)?;
    Ok(list)
}
