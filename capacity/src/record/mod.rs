//! What the workers and managers of one user share: seats, job sizes and the last decisions.
//!
//! `docs/architecture.md` describes the format. A change to any row needs a new [`VERSION`].

pub mod app;
pub mod decision;
mod fault;
mod file;
pub mod folder;
mod lock;
mod name;
pub mod rows;

use bytemuck::{CheckedBitPattern, NoUninit};
use nix::time::{ClockId, clock_gettime};
use xxhash_rust::xxh3::xxh3_64_with_seed;

pub use fault::Fault;
pub use file::File;
pub use lock::{Access, transact};
pub use name::Name;

use crate::admission::seat::{Key, Seat};
use rows::Label;

pub const VERSION: u32 = 1;

/// Workers of one user on one host.
pub const MAX_SEATS: usize = 4096;

/// The record's tables, while it is locked. The simulation keeps them in memory.
pub trait Record {
    /// Every seat by place, vacant ones too.
    fn seats(&mut self) -> &[Seat];
    fn put_seat(&mut self, place: usize, seat: &Seat);
    /// The place that this process holds, which it takes now if it has none.
    fn own_place(&mut self) -> usize;
    /// Whether the process that took `place` still lives.
    fn is_held(&mut self, place: usize) -> bool;
    fn label(&mut self, place: usize) -> Option<Label>;
    fn put_label(&mut self, place: usize, label: &Label);
    fn get<R: Row>(&mut self, key: Key) -> Option<R>;
    /// In a full table this takes the place of the row that was used longest ago.
    fn put<R: Row>(&mut self, row: &R);
}

/// A row that is found by its key. It is `repr(C)`, and begins with its [`Entry`].
pub trait Row: NoUninit + CheckedBitPattern {
    const TABLE: Table;
    fn entry(&self) -> Entry;
}

#[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Entry {
    pub key: Key,
    pub used_at: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Table {
    Classes,
    Workloads,
    Limits,
    Managers,
    LogLines,
}

impl Table {
    pub const fn rows(self) -> usize {
        match self {
            Self::Classes | Self::Workloads => 2048,
            Self::Limits | Self::Managers | Self::LogLines => 256,
        }
    }
}

/// The key of `name`, within whatever `within` is the key of.
pub fn key(within: Key, name: &[u8]) -> Key {
    xxh3_64_with_seed(name, within)
}

/// Seconds on the clock that every process of the host shares, and that never jumps.
pub fn now() -> f64 {
    let time = clock_gettime(ClockId::CLOCK_MONOTONIC).expect("Linux has a monotonic clock");
    std::time::Duration::from(time).as_secs_f64()
}
