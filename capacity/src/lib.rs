//! How many queue workers can this host run?
//!
//! Data goes one way: [`host`] turns kernel files into a [`reading`], [`sizing`] turns a reading
//! and the [`settings`] into a number, and [`report`] says why. [`manager`] runs them in order for
//! one process.

#![forbid(unsafe_code)]

pub mod admission;
pub mod host;
pub mod manager;
pub mod reading;
pub mod record;
pub mod report;
pub mod settings;
pub mod sizing;
pub mod worker;
