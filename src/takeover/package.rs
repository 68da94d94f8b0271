//! Which version of the package this process has, according to Composer.

use ext_php_rs::prelude::*;
use ext_php_rs::types::Zval;
use ext_php_rs::zend::ClassEntry;

use crate::ini;

pub const NAME: &str = "cboxdk/laravel-queue-autoscale";

const COMPOSER: &str = "Composer\\InstalledVersions";

/// The newest minor release of 4 that was checked. A later one may call methods that we lack.
pub const NEWEST_MINOR: u32 = 6;

#[derive(Clone, Copy, PartialEq)]
pub enum Support {
    Absent,
    Supported,
    Unchecked,
}

pub struct Package {
    pub support: Support,
    pub version: Option<String>,
}

impl Package {
    /// Never remembered: Composer's autoloader may not be registered yet.
    pub fn installed() -> PhpResult<Self> {
        if ClassEntry::try_find(COMPOSER).is_none() || !ask("isInstalled")?.is_true() {
            return Ok(Self {
                support: Support::Absent,
                version: None,
            });
        }
        // A package that another one replaces has no version.
        let version = ask("getVersion")?.string().unwrap_or("unknown".to_owned());
        let mut numbers = version.split('.').map(|part| part.parse::<u32>().ok());
        let is_checked = matches!(
            (numbers.next().flatten(), numbers.next().flatten()),
            (Some(3), Some(11)) | (Some(4), Some(0..=NEWEST_MINOR))
        );
        Ok(Self {
            support: if is_checked || ini::any_version() {
                Support::Supported
            } else {
                Support::Unchecked
            },
            version: Some(version),
        })
    }
}

fn ask(method: &str) -> PhpResult<Zval> {
    Ok(ZendCallable::try_from_name(&format!("{COMPOSER}::{method}"))?.try_call(vec![&NAME])?)
}
