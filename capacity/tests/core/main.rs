//! The core crate without PHP: seeded properties of sizing, and scenarios for its parts.

mod bounds;
mod cpu_load;
mod cycle;
mod ecs;
mod extremes;
mod hosts;
mod memory;
mod oom_hold;
mod ordering;
mod report;
mod root;
mod scene;
mod turns;
mod wording;
mod workers;
