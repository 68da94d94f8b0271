//! Runs a worker's job: asks for memory before it, measures it, and gives the memory back.
//!
//! [`Claimant`] and [`audit`] work on any record and any gauges, so the simulation drives them too.
//! [`Worker`] joins them to this process, the kernel and the record's file.

mod asking;
pub mod audit;
mod booting;
mod claimant;
mod departing;
pub mod event;
mod family;
mod gauges;
mod live;
mod meter;
pub mod payload;
mod running;
mod sampler;
mod watch;

pub use asking::{Answer, Head};
pub use booting::{BOOT_POLL_SECONDS, Booting};
pub use claimant::{Claimant, Role};
pub use gauges::{Counters, Gauges, HostGauges, Room};
pub use live::{Setup, Worker};
pub use running::{Ending, Job, Run};
