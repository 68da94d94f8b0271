//! Bounded reads under a root folder.

use std::os::fd::{AsFd, OwnedFd};
use std::path::{Path, PathBuf};

use rustix::fs::{CWD, Mode, OFlags, RawDir, openat};
use rustix::io::Errno;

/// The largest real file is the mount table of a crowded node, at a few MB.
pub const MAX_FILE_BYTES: usize = 16 << 20;

/// A kernel file that holds one record arrives whole when there is room for it.
const CHUNK: usize = 32 << 10;

/// Without NONBLOCK, a FIFO in the wrong place would hang the process.
const FLAGS: OFlags = OFlags::RDONLY
    .union(OFlags::CLOEXEC)
    .union(OFlags::NONBLOCK);

/// An open folder. Paths below it are cheaper to resolve than paths from the root.
pub struct Folder<'a> {
    fd: OwnedFd,
    pub path: &'a Path,
}

/// One pass over the kernel's files, and what went wrong in it.
#[derive(Debug, Default)]
pub struct Files {
    buffer: Vec<u8>,
    /// The process ran out of descriptors or memory, so an unread file is not an absent one.
    pub exhausted: bool,
    /// What was past a stated limit, each as a sentence.
    pub refusals: Vec<String>,
}

impl Files {
    pub fn folder<'a>(&mut self, path: &'a Path) -> Option<Folder<'a>> {
        let fd = self.open(CWD, path, FLAGS | OFlags::DIRECTORY)?;
        Some(Folder { fd, path })
    }

    /// A file that the kernel writes in one piece, such as `status` or `memory.stat`.
    pub fn record(&mut self, folder: &Folder, name: &str) -> Option<&[u8]> {
        let fd = self.open(&folder.fd, Path::new(name), FLAGS)?;
        self.fill(&fd, false, || folder.path.join(name))
    }

    /// [`Self::record`], for a single file of its folder.
    pub fn record_at(&mut self, path: &Path) -> Option<&[u8]> {
        let fd = self.open(CWD, path, FLAGS)?;
        self.fill(&fd, false, || path.to_owned())
    }

    /// A file that the kernel hands out a page at a time, such as `mountinfo`.
    pub fn table(&mut self, folder: &Folder, name: &str) -> Option<&[u8]> {
        let fd = self.open(&folder.fd, Path::new(name), FLAGS)?;
        self.fill(&fd, true, || folder.path.join(name))
    }

    /// The entries of a freshly opened folder whose names are numbers, each with its inode.
    pub fn numbered(&mut self, folder: &Folder) -> Option<Vec<(u32, u64)>> {
        let mut space = Vec::with_capacity(CHUNK);
        let mut entries = RawDir::new(&folder.fd, space.spare_capacity_mut());
        let mut found = Vec::new();
        while let Some(entry) = entries.next() {
            let entry = entry.ok()?;
            let name = entry.file_name().to_str().unwrap_or_default();
            if let Ok(number) = name.parse() {
                found.push((number, entry.ino()));
            }
        }
        Some(found)
    }

    pub fn refuse(&mut self, reason: String) {
        if !self.refusals.contains(&reason) {
            self.refusals.push(reason);
        }
    }

    fn open(&mut self, folder: impl AsFd, path: &Path, flags: OFlags) -> Option<OwnedFd> {
        openat(folder, path, flags, Mode::empty())
            .inspect_err(|&error| {
                self.exhausted |= matches!(error, Errno::MFILE | Errno::NFILE | Errno::NOMEM);
            })
            .ok()
    }

    fn fill(&mut self, fd: &OwnedFd, paged: bool, path: impl Fn() -> PathBuf) -> Option<&[u8]> {
        self.buffer.clear();
        loop {
            self.buffer.reserve(CHUNK);
            let space = rustix::buffer::spare_capacity(&mut self.buffer);
            let read = rustix::io::read(fd, space).ok()?;
            if self.buffer.len() > MAX_FILE_BYTES {
                self.buffer = Vec::new();
                let limit = MAX_FILE_BYTES >> 20;
                self.refuse(format!("{} is over {limit} MB", path().display()));
                return None;
            }
            if read == 0 || (!paged && read < CHUNK) {
                return Some(&self.buffer);
            }
        }
    }
}
