//! The core crate without PHP: seeded properties of sizing, and scenarios for its parts.

mod binomial;
mod bounds;
mod cpu_load;
mod ecs;
mod extremes;
mod hosts;
mod learning;
mod memory;
mod oom_hold;
mod ordering;
mod root;
mod scene;
mod tree;
mod wording;
