//! Wraps the engine's autoloader, and compiles an embedded class when its name is asked for.
//!
//! Classes that are registered at start-up would be there in every process, whatever version of
//! the package it has, and ext-php-rs classes cannot be safely subclassed or cloned.

mod cues;
mod embedded;
mod package;
pub mod status;

use std::panic::AssertUnwindSafe;
use std::ptr::null_mut;

use ext_php_rs::ffi::ext_php_rs_compiler_globals;
use ext_php_rs::prelude::*;
use ext_php_rs::types::ZendStr;
use ext_php_rs::zend::{ClassEntry, ExecutorGlobals, run_handler};

use crate::ini;
use cues::Cue;
use embedded::{Embedded, Role};
use package::{Package, Support};

type Autoload = unsafe extern "C" fn(*mut ZendStr, *mut ZendStr) -> *mut ClassEntry;

const ZEND_COMPILE_PRELOAD: u32 = 1 << 15;

unsafe extern "C" {
    static mut zend_autoload: Option<Autoload>;
}

/// The autoloader that was there before ours: SPL's.
static mut NEXT: Option<Autoload> = None;

pub fn install() {
    // SAFETY: modules start on one thread, before any PHP code runs.
    unsafe {
        NEXT = zend_autoload;
        zend_autoload = Some(autoload);
    }
}

pub fn uninstall() {
    // SAFETY: modules shut down on one thread, in the reverse order of their start.
    unsafe { zend_autoload = NEXT }
}

unsafe extern "C" fn autoload(name: *mut ZendStr, lowercase: *mut ZendStr) -> *mut ClassEntry {
    // SAFETY: the engine's own arguments are passed on, and outlive this call.
    let others = || unsafe { NEXT.map_or(null_mut(), |next| next(name, lowercase)) };
    // SAFETY: as above.
    let wanted = unsafe { (*lowercase).as_bytes() };
    let (class, cue) = (Embedded::named(wanted), Cue::named(wanted));
    if (class.is_none() && cue.is_none()) || preloading() {
        return others();
    }

    let mut found = null_mut();
    run_handler(AssertUnwindSafe(|| {
        let outcome = match class {
            Some(class) => supply(class, others).map(|entry| found = entry),
            None => {
                found = others();
                cue.filter(|_| !found.is_null()).map_or(Ok(()), Cue::follow)
            }
        };
        if let Err(exception) = outcome {
            exception.throw();
        }
    }));
    found
}

fn supply(class: &Embedded, others: impl Fn() -> *mut ClassEntry) -> PhpResult<*mut ClassEntry> {
    if class.role == Role::Glue {
        return class.compile();
    }
    // The version's text is dropped here, because a fatal error in what follows would leak it.
    let support = if ini::enabled() {
        Package::installed()?.support
    } else {
        Support::Unchecked
    };
    if (support, class.role) == (Support::Supported, Role::Replaced) {
        return class.compile();
    }
    let entry = others();
    match (entry.is_null(), ExecutorGlobals::has_exception()) {
        (true, false) if support == Support::Absent => return class.compile(),
        (false, false) if class.name.ends_with(r"\CapacityCalculator") => {
            cues::call(r"QueueAutoscale\Glue\ManagerLog::stoodAside")?;
        }
        _ => {}
    }
    Ok(entry)
}

/// OPcache would keep a preloaded subclass of ours but not its parent, and then crash.
fn preloading() -> bool {
    // SAFETY: the compiler's globals are always there.
    unsafe { (*ext_php_rs_compiler_globals()).compiler_options & ZEND_COMPILE_PRELOAD != 0 }
}
