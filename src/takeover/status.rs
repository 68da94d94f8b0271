//! Whether we took over, and why not.

use ext_php_rs::prelude::*;
use ext_php_rs::zend::ClassEntry;

use super::embedded::{self, Role};
use super::package::{self, Package};
use super::preloading;
use crate::ini;

pub struct Status {
    /// Each of the four classes is ours, or will be when it is asked for.
    pub active: bool,
    pub reason: String,
    pub package_version: Option<String>,
    /// Each of the four, with who supplied it. `None` until it is loaded.
    pub classes: Vec<(&'static str, Option<&'static str>)>,
}

impl Status {
    pub fn now() -> PhpResult<Self> {
        let package = Package::installed()?;
        let loaded: Vec<_> = (embedded::ALL.iter())
            .filter(|class| class.role == Role::Replaced)
            .map(|class| (class.name, file_of(class.entry())))
            .collect();
        let is_ours = |file: &Vec<u8>| file == embedded::FILE;
        let foreign = (loaded.iter())
            .find_map(|(name, file)| Some((name, file.as_ref().filter(|file| !is_ours(file))?)));

        let name = package::NAME;
        let (active, reason) = match (&package, foreign) {
            _ if !ini::enabled() => (false, "queue_autoscale.enabled is off".to_owned()),
            _ if preloading() => (false, "OPcache is preloading".to_owned()),
            (Package::Other(version), _) => (
                false,
                format!("{name} is at version {version}, and only 3.11 and 4.x are supported"),
            ),
            (_, Some((class, file))) => (
                false,
                format!(
                    "{class} came from {}, through preloading, a require or an autoloader outside Composer",
                    String::from_utf8_lossy(file)
                ),
            ),
            (Package::Supported(version), None) => (
                true,
                format!("standing in for the classes of {name} {version}"),
            ),
            (Package::Absent, None) => (
                true,
                format!("{name} is not installed, so its value objects are supplied too"),
            ),
        };
        let supplier = |file| {
            if is_ours(file) {
                "extension"
            } else {
                "package"
            }
        };
        Ok(Self {
            active,
            reason,
            package_version: match package {
                Package::Absent => None,
                Package::Supported(version) | Package::Other(version) => Some(version),
            },
            classes: (loaded.iter())
                .map(|(name, file)| (*name, file.as_ref().map(supplier)))
                .collect(),
        })
    }
}

fn file_of(class: *const ClassEntry) -> Option<Vec<u8>> {
    const ZEND_USER_CLASS: u8 = 2;
    // SAFETY: an entry lasts for the request, and a user class always has a file name.
    unsafe {
        let class = class
            .as_ref()
            .filter(|class| class.type_ as u8 == ZEND_USER_CLASS)?;
        Some((*class.info.user.filename).as_bytes().to_vec())
    }
}
