//! The process's environment variables.

use capacity::host::ecs;
use capacity::settings::{Config, Raw};

unsafe extern "C" {
    fn tsrm_env_lock();
    fn tsrm_env_unlock();
}

/// Under ZTS another thread may be in `putenv()`, which Laravel calls for each line of `.env`.
pub fn variable(name: &str) -> Option<String> {
    let read = || std::env::var_os(name).map(|value| value.to_string_lossy().into_owned());
    if !ext_php_rs::PHP_ZTS {
        return read();
    }
    // SAFETY: a thread-safe PHP has both, and nothing between them calls PHP.
    unsafe {
        tsrm_env_lock();
        let value = read();
        tsrm_env_unlock();
        value
    }
}

/// The URI of the ECS task metadata.
pub fn ecs_uri() -> Option<String> {
    variable(ecs::VARIABLE)
}

/// The settings of a process that has no config: the variables and the defaults.
pub struct Environment;

impl Config for Environment {
    fn limit(&self, _key: &str) -> Raw<'_> {
        Raw::Absent
    }

    fn resources(&self, _queue: &[u8]) -> [Raw<'_>; 2] {
        [Raw::Absent, Raw::Absent]
    }

    fn clustered(&self) -> bool {
        false
    }

    fn variable(&self, name: &str) -> Option<String> {
        variable(name)
    }
}
