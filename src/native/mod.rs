//! The classes under `QueueAutoscale\Native`. They take and return plain values, and never call
//! PHP code, so nothing can throw, exit or call back in while they hold a lock.

pub mod admission;
mod calculator;
mod details;
mod oom_hold;
mod overrides;
mod process;
mod report;
mod resolver;
mod services;
mod settings;
mod values;

use ext_php_rs::prelude::*;

pub use details::intern_keys;
pub use process::forget as forget_process;

pub fn register(module: ModuleBuilder) -> ModuleBuilder {
    module
        .class::<admission::Admission>()
        .class::<calculator::Calculator>()
        .class::<oom_hold::OomHold>()
        .class::<report::Report>()
        .class::<resolver::Resolver>()
        .class::<services::Services>()
}
