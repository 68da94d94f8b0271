//! The PHP boundary. [`takeover`] puts the classes of `php/` in place of the package's, and they
//! call the `capacity` crate through [`native`].

mod api;
mod environment;
mod info;
mod ini;
mod native;
mod takeover;

use ext_php_rs::prelude::*;
use ext_php_rs::zend::php_sapi_name;

const SUCCESS: i32 = 0;

fn startup(_kind: i32, module: i32) -> i32 {
    // A panic reaches PHP as an Error, so it need not be printed as well.
    std::panic::set_hook(Box::new(|_| {}));
    ini::register(module);
    native::intern_keys();
    takeover::install();
    SUCCESS
}

extern "C" fn shutdown(_kind: i32, module: i32) -> i32 {
    takeover::uninstall();
    ini::unregister(module);
    SUCCESS
}

/// Runs after the last PHP code of a request. The next request may be another app's.
extern "C" fn after_request() -> i32 {
    _ = std::panic::catch_unwind(native::admission::shut_down);
    native::forget_process();
    SUCCESS
}

fn is_cli() -> bool {
    php_sapi_name().is_some_and(|name| name == "cli")
}

#[php_module]
#[php(startup = "startup")]
pub fn get_module(module: ModuleBuilder) -> ModuleBuilder {
    native::register(api::register(module))
        .info_function(info::print)
        .post_deactivate_function(after_request)
        .shutdown_function(shutdown)
}
