//! Classes of other libraries whose loading tells us what kind of process this is.

use ext_php_rs::prelude::*;

use crate::{ini, native};

#[derive(Clone, Copy)]
pub enum Cue {
    /// Laravel has begun to boot.
    Application,
    /// Artisan is about to list its commands.
    Artisan,
    /// A worker is about to start.
    WorkerOptions,
    /// That command loads none of our classes.
    DebugCommand,
}

impl Cue {
    pub fn named(lowercase: &[u8]) -> Option<Self> {
        match lowercase {
            br"illuminate\foundation\application" => Some(Self::Application),
            br"illuminate\console\application" => Some(Self::Artisan),
            br"illuminate\queue\workeroptions" => Some(Self::WorkerOptions),
            br"cbox\laravelqueueautoscale\commands\debugqueuecommand" => Some(Self::DebugCommand),
            _ => None,
        }
    }

    /// Called once the class has loaded.
    pub fn follow(self) -> PhpResult<()> {
        match self {
            _ if !crate::is_cli() || !ini::enabled() => {}
            Self::Application | Self::WorkerOptions if !ini::admission() => {}
            Self::Application => native::admission::announce(),
            Self::WorkerOptions => call(r"QueueAutoscale\Worker\Connections::attach")?,
            Self::Artisan => call(r"QueueAutoscale\Glue\CapacityCommand::register")?,
            Self::DebugCommand => call(r"QueueAutoscale\Glue\DebugListener::register")?,
        }
        Ok(())
    }
}

pub fn call(function: &str) -> PhpResult<()> {
    ZendCallable::try_from_name(function)?.try_call(Vec::new())?;
    Ok(())
}
