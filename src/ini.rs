//! The two INI settings.

use std::ffi::{CStr, OsStr, c_char, c_int, c_void};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use ext_php_rs::ffi::zend_ini_entry;
use ext_php_rs::flags::IniEntryPermission;
use ext_php_rs::types::ZendStr;
use ext_php_rs::zend::{IniEntryDef, IniEntryDefs};

type Opaque = *mut c_void;
type OnUpdate =
    unsafe extern "C" fn(*mut zend_ini_entry, *mut ZendStr, Opaque, Opaque, Opaque, c_int) -> c_int;

unsafe extern "C" {
    fn OnUpdateBool(
        _: *mut zend_ini_entry,
        _: *mut ZendStr,
        _: Opaque,
        _: Opaque,
        _: Opaque,
        _: c_int,
    ) -> c_int;
    fn OnUpdateString(
        _: *mut zend_ini_entry,
        _: *mut ZendStr,
        _: Opaque,
        _: Opaque,
        _: Opaque,
        _: c_int,
    ) -> c_int;
    fn zend_unregister_ini_entries(module: c_int);
}

// The engine keeps these two up to date, as it does a C extension's globals.
static mut ENABLED: bool = true;
static mut ROOT: *const c_char = c"/".as_ptr();

static ENTRIES: IniEntryDefs<3> = IniEntryDefs::new([
    entry(
        c"queue_autoscale.enabled",
        c"1",
        OnUpdateBool,
        (&raw mut ENABLED).cast(),
    ),
    entry(
        c"queue_autoscale.root",
        c"/",
        OnUpdateString,
        (&raw mut ROOT).cast(),
    ),
    IniEntryDef::end(),
]);

const fn entry(
    name: &'static CStr,
    default: &'static CStr,
    update: OnUpdate,
    variable: Opaque,
) -> IniEntryDef {
    IniEntryDef {
        on_modify: Some(update),
        mh_arg2: variable,
        ..IniEntryDef::new(name, default, IniEntryPermission::All)
    }
}

pub fn register(module: i32) {
    IniEntryDef::register(ENTRIES.as_slice(), module);
}

pub fn unregister(module: i32) {
    // SAFETY: called once, as the module shuts down.
    unsafe { zend_unregister_ini_entries(module) }
}

pub fn enabled() -> bool {
    // SAFETY: PHP runs on one thread.
    unsafe { ENABLED }
}

/// Lends the folder that holds `proc` and `sys`. `borrow` must run no PHP code.
pub fn with_root<T>(borrow: impl FnOnce(&Path) -> T) -> T {
    // SAFETY: PHP runs on one thread, and the string lasts until PHP code changes the setting.
    let root = unsafe { ROOT.as_ref().map(|root| CStr::from_ptr(root).to_bytes()) };
    let root = root.filter(|root| !root.is_empty()).unwrap_or(b"/");
    borrow(Path::new(OsStr::from_bytes(root)))
}
