//! The record as a sparse file: a header, a region for each table, the labels, and then the seats.
//!
//! It is read and written, not mapped: a mapped file that someone cuts short crashes its readers.

use std::fs;
use std::os::unix::fs::{FileExt, MetadataExt};
use std::path::{Path, PathBuf};

use bytemuck::{CheckedBitPattern, NoUninit, bytes_of, checked, pod_read_unaligned};
use nix::libc;
use rustix::io::Errno;
use rustix::process::{Resource, getrlimit};
use xxhash_rust::xxh3::xxh3_64;

use super::folder::Folder;
use super::rows::Label;
use super::{Access, Entry, Fault, MAX_SEATS, Record, Row, VERSION, lock, now};
use crate::admission::seat::{Key, Seat, State};

const MAGIC: &[u8] = b"queue_autoscale ";
const TABLES_AT: usize = 4096;
const REGION: usize = 1 << 20;
const LABELS_AT: usize = TABLES_AT + 5 * REGION;
const SEATS_AT: usize = LABELS_AT + REGION;
const MAX_BYTES: usize = SEATS_AT + MAX_SEATS * slot::<Seat>();

/// A key's row is in one of this many neighbouring slots.
const WAYS: usize = 8;

/// A slot is a checksum and then its value, or else all zeros.
const CHECKSUM: usize = size_of::<u64>();

/// How often a worker checks that the files are still there and whole.
const CHECK_SECONDS: f64 = 1.0;

pub struct File {
    pub(super) data: fs::File,
    pub(super) path: PathBuf,
    pub(super) was_locked: bool,
    /// Each worker keeps the byte of its place locked. The kernel walks a file's locks on each
    /// call, so these are not on the file that is locked for every job.
    alive: fs::File,
    parent: PathBuf,
    pid: u32,
    place: Option<usize>,
    checked_at: Option<f64>,
    /// Read once while the record is locked.
    seats: Option<Vec<Seat>>,
    buffer: Vec<u8>,
    failure: Option<Fault>,
    repaired: bool,
}

impl File {
    pub(super) fn open(parent: &Path, access: Access) -> Result<Self, Fault> {
        let folder = Folder::open(parent, access)?;
        let (data, path) = folder.file("record")?;
        // A write beyond this limit does not just fail: it kills the process.
        let largest = getrlimit(Resource::Fsize).current;
        if largest.is_some_and(|bytes| bytes < MAX_BYTES as u64) {
            return Err(Fault::at(&path)(Errno::FBIG));
        }
        Ok(Self {
            data,
            path,
            was_locked: false,
            alive: folder.file("alive")?.0,
            parent: parent.to_owned(),
            pid: std::process::id(),
            place: None,
            checked_at: None,
            seats: None,
            buffer: Vec::new(),
            failure: None,
            repaired: false,
        })
    }

    /// Every row of a table.
    pub fn all<R: Row>(&mut self) -> Vec<R> {
        let slots = self.read_slots(table_at::<R>(), R::TABLE.rows());
        slots.into_iter().flatten().collect()
    }

    pub fn remove<R: Row>(&mut self, key: Key) {
        if let (at, true) = self.find::<R>(key) {
            self.write(at, &vec![0; slot::<R>()]);
        }
    }

    /// Gives up this process's place, and leaves its seat as it is.
    pub fn release_place(&mut self) -> Option<usize> {
        (self.place.take()).inspect(|&place| _ = lock::set(&self.alive, place, libc::F_UNLCK))
    }

    pub(super) fn has_place(&self) -> bool {
        self.place.is_some()
    }

    pub(super) fn is_current(&mut self, parent: &Path) -> bool {
        self.checked_at
            .take_if(|then| now() - *then >= CHECK_SECONDS);
        self.pid == std::process::id()
            && self.parent.as_os_str() == parent
            && (self.checked_at.is_some() || !self.is_deleted())
    }

    pub(super) fn is_deleted(&self) -> bool {
        let is_deleted = |file: &fs::File| file.metadata().is_ok_and(|it| it.nlink() == 0);
        is_deleted(&self.data) || is_deleted(&self.alive)
    }

    pub(super) fn begin(&mut self) {
        self.seats = None;
        if self.checked_at.is_some() {
            return;
        }
        self.checked_at = Some(now());
        let header = [MAGIC, &VERSION.to_le_bytes()].concat();
        self.read(0, header.len());
        if self.buffer != header && self.failure.is_none() {
            self.repaired = !self.buffer.is_empty() || self.place.is_some();
            self.truncate(0);
            self.write(0, &header);
        }
    }

    pub(super) fn outcome(&mut self) -> Result<Option<Fault>, Fault> {
        let repaired = std::mem::take(&mut self.repaired);
        // The header may be damaged too, and that should be one repair with this.
        self.checked_at.take_if(|_| repaired);
        match self.failure.take() {
            Some(failure) => Err(failure),
            None => Ok(repaired.then(|| Fault::Damaged(self.path.clone()))),
        }
    }

    /// Where the row of `key` is or would go, and whether it is there.
    fn find<R: Row>(&mut self, key: Key) -> (usize, bool) {
        let bucket = key as usize % (R::TABLE.rows() / WAYS);
        let first = table_at::<R>() + bucket * WAYS * slot::<R>();
        self.read(first, WAYS * slot::<R>());
        self.buffer.resize(WAYS * slot::<R>(), 0);
        let entries = (self.buffer.chunks(slot::<R>()))
            .map(|slot| pod_read_unaligned::<Entry>(&slot[CHECKSUM..][..size_of::<Entry>()]));
        let rank = |entry: &Entry| (entry.key != key, entry.used_at.to_bits());
        let (way, entry) = (entries.enumerate())
            .min_by_key(|(_, entry)| rank(entry))
            .expect("a bucket has slots");
        self.buffer.drain(..way * slot::<R>());
        (first + way * slot::<R>(), entry.key == key)
    }

    /// Up to the end of the file.
    fn read_slots<T: CheckedBitPattern>(&mut self, at: usize, count: usize) -> Vec<Option<T>> {
        self.read(at, count * slot::<T>());
        let found = self.buffer.len() / slot::<T>();
        let decode = |index| self.decode(at + index * slot::<T>(), index);
        (0..found).map(decode).collect()
    }

    /// The slot `index` of the buffer, which is from `at`. A damaged slot is emptied.
    fn decode<T: CheckedBitPattern>(&mut self, at: usize, index: usize) -> Option<T> {
        let bytes = &self.buffer[index * slot::<T>()..][..slot::<T>()];
        let (checksum, value) = bytes.split_at(CHECKSUM);
        if checksum == xxh3_64(value).to_le_bytes() {
            return checked::try_pod_read_unaligned(value).ok();
        }
        if bytes.iter().any(|&byte| byte != 0) {
            self.repaired = true;
            self.write(at, &vec![0; slot::<T>()]);
        }
        None
    }

    fn write_slot<T: NoUninit>(&mut self, at: usize, value: &T) {
        let value = bytes_of(value);
        self.write(at, &[&xxh3_64(value).to_le_bytes(), value].concat());
    }

    /// Fills the buffer with up to `most` bytes. One call reads a regular file up to its end.
    fn read(&mut self, at: usize, most: usize) {
        self.buffer.resize(most, 0);
        let read = self.data.read_at(&mut self.buffer, at as u64);
        self.buffer.truncate(*read.as_ref().unwrap_or(&0));
        self.note(read.map(drop));
    }

    fn write(&mut self, at: usize, bytes: &[u8]) {
        self.note(self.data.write_all_at(bytes, at as u64));
    }

    fn truncate(&mut self, bytes: usize) {
        self.note(self.data.set_len(bytes as u64));
    }

    fn note(&mut self, result: std::io::Result<()>) {
        if let Err(cause) = result {
            self.failure.get_or_insert(Fault::at(&self.path)(cause));
        }
    }
}

impl Record for File {
    fn seats(&mut self) -> &[Seat] {
        if self.seats.is_none() {
            let bytes = self.data.metadata().map_or(0, |file| file.len() as usize);
            let count = bytes.saturating_sub(SEATS_AT) / slot::<Seat>();
            let slots = self.read_slots::<Seat>(SEATS_AT, count.min(MAX_SEATS));
            let mut seats: Vec<Seat> = slots.into_iter().map(Option::unwrap_or_default).collect();
            // A pool that was once large must not stay slow to read.
            let last = seats.iter().rposition(|seat| seat.state != State::Vacant);
            let needed = last.map_or(0, |last| last + 1);
            if needed < seats.len() {
                seats.truncate(needed);
                self.truncate(SEATS_AT + needed * slot::<Seat>());
            }
            self.seats = Some(seats);
        }
        self.seats.as_deref().unwrap_or_default()
    }

    fn put_seat(&mut self, place: usize, seat: &Seat) {
        if place >= MAX_SEATS {
            return;
        }
        self.write_slot(SEATS_AT + place * slot::<Seat>(), seat);
        if let Some(seats) = &mut self.seats {
            seats.resize(seats.len().max(place + 1), Seat::default());
            seats[place] = *seat;
        }
    }

    fn own_place(&mut self) -> usize {
        if self.place.is_none() {
            let taken: Vec<bool> =
                (self.seats().iter().map(|s| s.state != State::Vacant)).collect();
            let mut vacant = (0..MAX_SEATS).filter(|&place| taken.get(place) != Some(&true));
            self.place = vacant.find(|&place| lock::set(&self.alive, place, libc::F_WRLCK));
        }
        self.place.unwrap_or_else(|| {
            self.failure.get_or_insert(Fault::Full(self.path.clone()));
            MAX_SEATS
        })
    }

    fn is_held(&mut self, place: usize) -> bool {
        self.place == Some(place) || lock::is_held_by_another(&self.alive, place)
    }

    fn label(&mut self, place: usize) -> Option<Label> {
        self.read_slots(LABELS_AT + place * slot::<Label>(), 1)
            .pop()?
    }

    fn put_label(&mut self, place: usize, label: &Label) {
        self.write_slot(LABELS_AT + place * slot::<Label>(), label);
    }

    fn get<R: Row>(&mut self, key: Key) -> Option<R> {
        let (at, found) = self.find::<R>(key);
        found.then(|| self.decode(at, 0))?
    }

    fn put<R: Row>(&mut self, row: &R) {
        let (at, _) = self.find::<R>(row.entry().key);
        self.write_slot(at, row);
    }
}

const fn slot<T>() -> usize {
    CHECKSUM + size_of::<T>()
}

fn table_at<R: Row>() -> usize {
    const { assert!(R::TABLE.rows() * slot::<R>() <= REGION) };
    TABLES_AT + R::TABLE as usize * REGION
}
