//! The INI settings. Read them on the thread that runs PHP: any other thread sees the defaults.
//!
//! The engine calls a setting's handler when its value changes and, under ZTS, on each new thread.

use std::cell::Cell;
use std::ffi::{CStr, OsStr, c_int, c_void};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::ptr::{from_ref, null};
use std::thread::LocalKey;

use ext_php_rs::ffi::zend_ini_entry;
use ext_php_rs::flags::IniEntryPermission;
use ext_php_rs::types::ZendStr;
use ext_php_rs::zend::{IniEntryDef, IniEntryDefs};

use crate::SUCCESS;

type Flag = LocalKey<Cell<bool>>;
/// Points at the engine's own string, which lasts until the handler is called again.
type Folder = LocalKey<Cell<*const ZendStr>>;

const DEFAULT_ROOT: &CStr = c"/";
const DEFAULT_RECORD_DIR: &CStr = c"/dev/shm";

// None of these has a destructor, which could run after PHP has unloaded this library.
thread_local! {
    static ENABLED: Cell<bool> = const { Cell::new(true) };
    static ADMISSION: Cell<bool> = const { Cell::new(true) };
    static ANY_VERSION: Cell<bool> = const { Cell::new(false) };
    static ROOT: Cell<*const ZendStr> = const { Cell::new(null()) };
    static RECORD_DIR: Cell<*const ZendStr> = const { Cell::new(null()) };
}

static ENTRIES: IniEntryDefs<6> = IniEntryDefs::new([
    flag(c"queue_autoscale.enabled", c"1", &ENABLED),
    flag(c"queue_autoscale.admission", c"1", &ADMISSION),
    flag(c"queue_autoscale.any_version", c"0", &ANY_VERSION),
    folder(c"queue_autoscale.root", DEFAULT_ROOT, &ROOT),
    folder(
        c"queue_autoscale.record_dir",
        DEFAULT_RECORD_DIR,
        &RECORD_DIR,
    ),
    IniEntryDef::end(),
]);

unsafe extern "C" {
    fn zend_ini_parse_bool(value: *mut ZendStr) -> bool;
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
    ENABLED.get()
}

pub fn admission() -> bool {
    ADMISSION.get()
}

#[allow(dead_code)]
pub fn any_version() -> bool {
    ANY_VERSION.get()
}

/// Lends the folder that holds `proc` and `sys`. `borrow` must run no PHP code.
pub fn with_root<T>(borrow: impl FnOnce(&Path) -> T) -> T {
    with_folder(&ROOT, DEFAULT_ROOT, borrow)
}

pub fn record_dir() -> PathBuf {
    with_folder(&RECORD_DIR, DEFAULT_RECORD_DIR, Path::to_owned)
}

/// An empty value stands for the default.
fn with_folder<T>(folder: &'static Folder, default: &CStr, borrow: impl FnOnce(&Path) -> T) -> T {
    // SAFETY: the string lasts until PHP code on this thread changes the setting.
    let value = unsafe { folder.get().as_ref() }.map(ZendStr::as_bytes);
    let value = value.filter(|value| !value.is_empty());
    borrow(Path::new(OsStr::from_bytes(
        value.unwrap_or(default.to_bytes()),
    )))
}

const fn flag(name: &'static CStr, default: &'static CStr, flag: &'static Flag) -> IniEntryDef {
    IniEntryDef {
        on_modify: Some(update_flag),
        mh_arg1: from_ref(flag).cast_mut().cast(),
        ..IniEntryDef::new(name, default, IniEntryPermission::All)
    }
}

const fn folder(
    name: &'static CStr,
    default: &'static CStr,
    folder: &'static Folder,
) -> IniEntryDef {
    IniEntryDef {
        on_modify: Some(update_folder),
        mh_arg1: from_ref(folder).cast_mut().cast(),
        ..IniEntryDef::new(name, default, IniEntryPermission::All)
    }
}

unsafe extern "C" fn update_flag(
    _entry: *mut zend_ini_entry,
    value: *mut ZendStr,
    flag: *mut c_void,
    _arg2: *mut c_void,
    _arg3: *mut c_void,
    _stage: c_int,
) -> c_int {
    // SAFETY: `flag` is the entry's `mh_arg1`. A setting with a default always has a value.
    unsafe { (*flag.cast::<Flag>()).set(zend_ini_parse_bool(value)) };
    SUCCESS
}

unsafe extern "C" fn update_folder(
    _entry: *mut zend_ini_entry,
    value: *mut ZendStr,
    folder: *mut c_void,
    _arg2: *mut c_void,
    _arg3: *mut c_void,
    _stage: c_int,
) -> c_int {
    // SAFETY: `folder` is the entry's `mh_arg1`.
    unsafe { (*folder.cast::<Folder>()).set(value) };
    SUCCESS
}
