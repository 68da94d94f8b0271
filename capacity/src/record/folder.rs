//! The private folder that holds one user's record.

use std::fs;
use std::os::fd::OwnedFd;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use rustix::fs::{CWD, Mode, OFlags, fstat, mkdir, openat};
use rustix::io::Errno;
use rustix::process::geteuid;

use super::{Access, Fault, VERSION};

const PREFIX: &str = "queue_autoscale-";

/// Without NONBLOCK, a FIFO in the wrong place would hang the process.
const FLAGS: OFlags = OFlags::CLOEXEC
    .union(OFlags::NOFOLLOW)
    .union(OFlags::NONBLOCK);

pub(super) struct Folder {
    fd: OwnedFd,
    path: PathBuf,
    access: Access,
}

impl Folder {
    /// Anyone can write to `/dev/shm`, so the folder's owner and mode are checked once it is open.
    pub fn open(parent: &Path, access: Access) -> Result<Self, Fault> {
        let path = path(parent);
        let open = || openat(CWD, &path, FLAGS | OFlags::DIRECTORY, Mode::empty());
        let fd = match open() {
            Err(Errno::NOENT) if access == Access::Create => match mkdir(&path, Mode::RWXU) {
                Ok(()) | Err(Errno::EXIST) => open(),
                Err(cause) => Err(cause),
            },
            opened => opened,
        };
        let fd = fd.map_err(Fault::at(&path))?;
        let stat = fstat(&fd).map_err(Fault::at(&path))?;
        let others_can_write =
            Mode::from_raw_mode(stat.st_mode).intersects(Mode::WGRP | Mode::WOTH);
        if stat.st_uid != geteuid().as_raw() || others_can_write {
            return Err(Fault::NotOurs(path));
        }
        Ok(Self { fd, path, access })
    }

    /// The version is in the name, so that two releases can run side by side.
    pub fn file(&self, name: &str) -> Result<(fs::File, PathBuf), Fault> {
        let name = format!("{name}-{VERSION}");
        let path = self.path.join(&name);
        let mut flags = FLAGS | OFlags::RDWR;
        flags.set(OFlags::CREATE, self.access == Access::Create);
        let fd = openat(&self.fd, name, flags, Mode::RUSR | Mode::WUSR);
        let file = fs::File::from(fd.map_err(Fault::at(&path))?);
        let metadata = file.metadata().map_err(Fault::at(&path))?;
        if !metadata.is_file() || metadata.uid() != geteuid().as_raw() {
            return Err(Fault::NotOurs(path));
        }
        Ok((file, path))
    }
}

pub fn path(parent: &Path) -> PathBuf {
    parent.join(format!("{PREFIX}{}", geteuid().as_raw()))
}

/// The other users that have a record in `parent`.
pub fn other_users(parent: &Path) -> Vec<u32> {
    let owner = |entry: fs::DirEntry| {
        let uid = entry.metadata().ok()?.uid();
        let is_record = entry.file_name().to_str()?.starts_with(PREFIX);
        (is_record && uid != geteuid().as_raw()).then_some(uid)
    };
    let entries = fs::read_dir(parent).into_iter().flatten().flatten();
    entries.filter_map(owner).collect()
}
