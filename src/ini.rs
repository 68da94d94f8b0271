//! The two INI settings.

use std::ffi::{CStr, OsStr, c_char, c_int};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use ext_php_rs::flags::IniEntryPermission;
use ext_php_rs::types::ZendStr;
use ext_php_rs::zend::{IniEntryDef, IniEntryDefs};

const ENABLED: &CStr = c"queue_autoscale.enabled";
const ROOT: &CStr = c"queue_autoscale.root";

static ENTRIES: IniEntryDefs<3> = IniEntryDefs::new([
    IniEntryDef::new(ENABLED, c"1", IniEntryPermission::All),
    IniEntryDef::new(ROOT, c"/", IniEntryPermission::All),
    IniEntryDef::end(),
]);

unsafe extern "C" {
    fn zend_ini_string(name: *const c_char, length: usize, original: c_int) -> *const c_char;
    fn zend_ini_parse_bool(value: *const ZendStr) -> bool;
    fn zend_unregister_ini_entries(module: c_int);
}

pub fn register(module: i32) {
    IniEntryDef::register(ENTRIES.as_slice(), module);
}

pub fn unregister(module: i32) {
    // SAFETY: called once, as the module shuts down.
    unsafe { zend_unregister_ini_entries(module) }
}

pub fn enabled() -> bool {
    let value = with_value(ENABLED, |value| ZendStr::new(value, false));
    // SAFETY: the string outlives the call.
    unsafe { zend_ini_parse_bool(value.as_ptr()) }
}

/// Lends the folder that holds `proc` and `sys`. `borrow` must run no PHP code.
pub fn with_root<T>(borrow: impl FnOnce(&Path) -> T) -> T {
    with_value(ROOT, |root| {
        let root = if root.is_empty() { b"/" } else { root };
        borrow(Path::new(OsStr::from_bytes(root)))
    })
}

fn with_value<T>(name: &CStr, borrow: impl FnOnce(&[u8]) -> T) -> T {
    // SAFETY: a registered entry always has a C string, which lasts until PHP code changes it.
    let value = unsafe { CStr::from_ptr(zend_ini_string(name.as_ptr(), name.count_bytes(), 0)) };
    borrow(value.to_bytes())
}
