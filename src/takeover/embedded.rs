//! The classes of `php/`, as `build.rs` lists them.

use std::ptr::null_mut;

use ext_php_rs::ffi::zend_lookup_class_ex;
use ext_php_rs::php_eval::{self, PhpEvalError};
use ext_php_rs::prelude::*;
use ext_php_rs::types::ZendStr;
use ext_php_rs::zend::{ClassEntry, bailout};

const ZEND_FETCH_CLASS_NO_AUTOLOAD: u32 = 0x80;

/// The file name that `php_eval` compiles under.
pub const FILE: &[u8] = b"embedded_php";

pub static ALL: &[Embedded] = include!(concat!(env!("OUT_DIR"), "/embedded.rs"));

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// Stands in for the package's class of the same name.
    Replaced,
    /// A value object of the package, for a process that lacks it.
    Value,
    /// Our own, under our own namespace.
    Glue,
}

pub struct Embedded {
    pub name: &'static str,
    pub role: Role,
    source: &'static str,
}

impl Embedded {
    pub fn named(name: &[u8]) -> Option<&'static Self> {
        ALL.iter()
            .find(|class| class.name.as_bytes().eq_ignore_ascii_case(name))
    }

    pub fn compile(&self) -> PhpResult<*mut ClassEntry> {
        match php_eval::execute(self.source) {
            // The engine's own exception is already on its way.
            Ok(()) | Err(PhpEvalError::ExecutionFailed) => Ok(self.entry()),
            // SAFETY: this resumes the fatal error that `execute` stopped, and jumps past our frames.
            // None of them, here or in `supply` and `autoload`, owns a value that needs a drop.
            Err(PhpEvalError::Bailout) => unsafe { bailout() },
            Err(error) => Err(format!("{}: {error}", self.name).into()),
        }
    }

    /// Whichever class has this name now, ours or not. Null if none has been loaded.
    pub fn entry(&self) -> *mut ClassEntry {
        let mut name = ZendStr::new(self.name, false);
        // SAFETY: the name outlives the call, which runs no PHP code.
        unsafe { zend_lookup_class_ex(name.as_mut_ptr(), null_mut(), ZEND_FETCH_CLASS_NO_AUTOLOAD) }
    }
}
