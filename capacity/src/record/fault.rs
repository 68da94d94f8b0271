//! What can be wrong with the record.

use std::io;
use std::path::{Path, PathBuf};

use super::MAX_SEATS;

#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("{path} cannot be used: {cause}")]
    Io { path: PathBuf, cause: io::Error },
    #[error("{0} is not a private folder or file of this user")]
    NotOurs(PathBuf),
    #[error("another process keeps {0} locked, and may be stopped")]
    Locked(PathBuf),
    #[error("{0} already has {MAX_SEATS} workers")]
    Full(PathBuf),
    #[error("{0} was damaged or of another version, and has been repaired")]
    Damaged(PathBuf),
    #[error("{0} was deleted, and has been made again")]
    Deleted(PathBuf),
}

impl Fault {
    pub(super) fn at<E: Into<io::Error>>(path: &Path) -> impl Fn(E) -> Self {
        move |cause| Self::Io {
            path: path.to_owned(),
            cause: cause.into(),
        }
    }

    /// Nobody has made the record yet.
    pub fn is_absent(&self) -> bool {
        matches!(self, Self::Io { cause, .. } if cause.kind() == io::ErrorKind::NotFound)
    }
}
