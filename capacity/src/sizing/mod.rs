//! The arithmetic. Nothing here reads a file or a clock: time is an argument.

pub mod ceiling;
pub mod cpu_load;
pub mod estimate;
pub mod formulas;
pub mod oom_hold;
pub mod resolver;
pub mod scopes;
