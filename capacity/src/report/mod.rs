//! One typed report, and its words.

pub mod events;
pub mod explain;
pub mod findings;
pub mod layout;
pub mod page;
pub mod prometheus;
pub mod summary;
pub mod wording;
