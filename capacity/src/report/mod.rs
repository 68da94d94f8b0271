//! Words and JSON for what sizing decided.

pub mod events;
pub mod explain;
pub mod findings;
pub mod section;
pub mod summary;
pub mod wording;
