//! What `php --ri queue_autoscale` prints.

use capacity::host::Host;
use capacity::monitor::{self, Monitor};
use capacity::report::summary;
use ext_php_rs::zend::{ModuleEntry, run_handler};
use ext_php_rs::{info_table_end, info_table_row, info_table_start};

use crate::ini;

unsafe extern "C" {
    fn display_ini_entries(module: *mut ModuleEntry);
}

pub extern "C" fn print(module: *mut ModuleEntry) {
    run_handler(|| {
        // A web page that calls phpinfo() must not wait for ECS.
        let ecs_uri = monitor::ecs_uri().filter(|_| crate::is_cli());
        let reading = ini::with_root(|root| {
            Monitor::new(root, ecs_uri.as_deref()).read(0.0, &mut Host::new(root, None), false)
        });
        info_table_start!();
        info_table_row!("Version", env!("CARGO_PKG_VERSION"));
        for (label, text) in summary::rows(reading.as_ref()) {
            info_table_row!(label, text);
        }
        info_table_end!();
    });
    // SAFETY: the engine has just passed us this module.
    unsafe { display_ini_entries(module) }
}
