//! Which version of the package this process has, according to Composer.

use ext_php_rs::prelude::*;
use ext_php_rs::types::Zval;
use ext_php_rs::zend::ClassEntry;

pub const NAME: &str = "cboxdk/laravel-queue-autoscale";

const COMPOSER: &str = "Composer\\InstalledVersions";

/// How Composer's normalised versions begin, on the lines that we stand in for.
const SUPPORTED: [&str; 2] = ["3.11.", "4."];

pub enum Package {
    Absent,
    Supported(String),
    Other(String),
}

impl Package {
    /// Never remembered: Composer's autoloader may not be registered yet.
    pub fn installed() -> PhpResult<Self> {
        if ClassEntry::try_find(COMPOSER).is_none() || !ask("isInstalled")?.is_true() {
            return Ok(Self::Absent);
        }
        // A package that another one replaces has no version.
        let version = ask("getVersion")?.string().unwrap_or("unknown".to_owned());
        let supported = SUPPORTED.iter().any(|line| version.starts_with(line));
        Ok(if supported {
            Self::Supported(version)
        } else {
            Self::Other(version)
        })
    }
}

fn ask(method: &str) -> PhpResult<Zval> {
    Ok(ZendCallable::try_from_name(&format!("{COMPOSER}::{method}"))?.try_call(vec![&NAME])?)
}
