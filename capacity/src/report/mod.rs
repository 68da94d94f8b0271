//! Words and JSON for what sizing decided.

pub mod explain;
pub mod findings;
pub mod wording;
