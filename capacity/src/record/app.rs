//! Tells one app from another, and not one release of an app from the next.

use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use crate::admission::seat::Key;

/// The key of the app at `base_path`.
pub fn key(base_path: &Path) -> Key {
    let folder = base_path.canonicalize().unwrap_or(base_path.to_owned());
    let releases = folder.parent().filter(|parent| holds_releases(parent));
    super::key(0, releases.unwrap_or(&folder).as_os_str().as_bytes())
}

/// Deploy tools put each release in a new folder, and point a link called `current` at one.
fn holds_releases(folder: &Path) -> bool {
    let points_into_it = |beside: &Path| {
        let link = beside.join("current");
        link.is_symlink() && (link.canonicalize()).is_ok_and(|it| it.parent() == Some(folder))
    };
    folder.ends_with("releases") || folder.ancestors().take(2).any(points_into_it)
}
