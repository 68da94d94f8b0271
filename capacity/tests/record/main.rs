//! The record that workers share: what goes in it under which name, and its format.

mod apps;
mod bounds;
mod layout;
mod names;

use std::path::Path;
use std::sync::{Mutex, PoisonError};

use capacity::record::{self, Access, File};

/// A process has one record open at a time, and does not wait long for it.
fn with_record<T>(parent: &Path, work: impl FnOnce(&mut File) -> T) -> T {
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    let (result, repaired) = record::transact(parent, Access::Create, work).unwrap();
    assert!(repaired.is_none(), "{repaired:?}");
    result
}

fn file_of(parent: &Path) -> std::path::PathBuf {
    record::folder::path(parent).join(format!("record-{}", record::VERSION))
}
