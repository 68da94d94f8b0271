//! Whether we took over, and why not.

use ext_php_rs::prelude::*;
use ext_php_rs::zend::ClassEntry;

use super::embedded::{self, Role};
use super::package::{self, NEWEST_MINOR, Package, Support};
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
        let version = package.version.as_deref().unwrap_or_default();
        let (active, reason) = match (package.support, foreign) {
            _ if !ini::enabled() => (false, "queue_autoscale.enabled is off".to_owned()),
            _ if preloading() => (false, "OPcache is preloading".to_owned()),
            (Support::Unchecked, _) => (
                false,
                format!(
                    "{name} is at version {version}, and only 3.11 and 4.0 to 4.{NEWEST_MINOR} were checked; \
                     queue_autoscale.any_version=1 insists"
                ),
            ),
            (_, Some((class, file))) => (
                false,
                format!(
                    "{class} came from {}, through a fork, preloading, a require or an autoloader outside Composer",
                    String::from_utf8_lossy(file)
                ),
            ),
            (Support::Supported, None) => (
                true,
                format!("standing in for the classes of {name} {version}"),
            ),
            (Support::Absent, None) => match fork_file()? {
                Some(file) => (
                    false,
                    format!("{name} is not installed, but a fork of it supplies {file}"),
                ),
                None => (
                    true,
                    format!("{name} is not installed, so its value objects are supplied too"),
                ),
            },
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
            package_version: package.version,
            classes: (loaded.iter())
                .map(|(name, file)| (*name, file.as_ref().map(supplier)))
                .collect(),
        })
    }
}

/// Where Composer would load the calculator from.
fn fork_file() -> PhpResult<Option<String>> {
    let ask = ZendCallable::try_from_name("QueueAutoscale\\Glue\\Fork::calculatorFile")?;
    let file = ask.try_call(Vec::new())?;
    Ok((file.zend_str()).map(|file| String::from_utf8_lossy(file.as_bytes()).into_owned()))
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
