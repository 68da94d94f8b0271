//! The arithmetic. Nothing here reads a file or a clock: time is an argument.

pub mod calculator;
pub mod cpu_load;
pub mod estimate;
pub mod oom_hold;
pub mod pool;
pub mod resolver;
pub mod scopes;
pub mod start;
