//! How many more processes and threads the `pids` controller allows.

use std::path::PathBuf;

use super::files::Files;
use super::keys;
use super::layout::Hierarchy;
use crate::reading::Tasks;

/// The `pids.max` files that exist. Each is read every time, as a limit can be set at any time.
pub fn limit_files(hierarchy: &Hierarchy, files: &mut Files) -> Vec<PathBuf> {
    let paths = hierarchy.levels.iter().map(|level| level.join("pids.max"));
    paths
        .filter(|path| files.record_at(path).is_some())
        .collect()
}

pub fn spare(limit_files: &[PathBuf], files: &mut Files) -> Option<Tasks> {
    let spare = limit_files.iter().filter_map(|file| {
        let max = keys::single(files.record_at(file)?)?;
        let current = keys::single(files.record_at(&file.with_file_name("pids.current"))?)?;
        Some((i64::try_from(max.saturating_sub(current)).ok()?, file))
    });
    let (count, file) = spare.min_by_key(|&(count, _)| count)?;
    Some(Tasks {
        count,
        source: file.to_string_lossy().into(),
    })
}
