//! What `php --ri queue_autoscale` prints.

use capacity::manager::explain::Question;
use capacity::manager::{Context, Manager};
use capacity::record::now;
use capacity::report::summary;
use capacity::sizing::resolver::Resolver;
use ext_php_rs::zend::{ModuleEntry, run_handler};
use ext_php_rs::{info_table_end, info_table_row, info_table_start};

use crate::environment::{self, Environment};
use crate::ini;

unsafe extern "C" {
    fn display_ini_entries(module: *mut ModuleEntry);
}

pub extern "C" fn print(module: *mut ModuleEntry) {
    run_handler(|| {
        // A web page that calls phpinfo() must not wait for ECS.
        let ecs_uri = environment::ecs_uri().filter(|_| crate::is_cli());
        let context = Context {
            now: now(),
            config: &Environment,
            resolver: &Resolver::default(),
        };
        let report = ini::with_root(|root| {
            Manager::new(root, ini::record_dir(), ecs_uri.as_deref())
                .explain(&context, &Question::default())
        });
        info_table_start!();
        info_table_row!("Version", env!("CARGO_PKG_VERSION"));
        for (label, text) in summary::rows(&report) {
            info_table_row!(label, text);
        }
        info_table_end!();
    });
    // SAFETY: the engine has just passed us this module.
    unsafe { display_ini_entries(module) }
}
