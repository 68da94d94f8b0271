//! The two functions that users call.

use ext_php_rs::boxed::ZBox;
use ext_php_rs::prelude::*;
use ext_php_rs::types::{ZendHashTable, Zval};

use crate::takeover::status::Status;

pub fn register(module: ModuleBuilder) -> ModuleBuilder {
    module
        .function(wrap_function!(status))
        .function(wrap_function!(explain))
}

#[php_function]
#[php(name = "QueueAutoscale\\status")]
fn status() -> PhpResult<ZBox<ZendHashTable>> {
    let status = Status::now()?;
    let mut classes = ZendHashTable::new();
    for (name, supplier) in status.classes {
        classes.insert(name, supplier)?;
    }
    let mut array = ZendHashTable::new();
    array.insert("active", status.active)?;
    array.insert("reason", status.reason)?;
    array.insert("version", env!("CARGO_PKG_VERSION"))?;
    array.insert("package_version", status.package_version)?;
    array.insert("classes", classes)?;
    Ok(array)
}

#[php_function]
#[php(name = "QueueAutoscale\\explain")]
fn explain(connection: Option<Text>, queue: Option<Text>) -> PhpResult<ZBox<ZendHashTable>> {
    let argument = |text: Option<Text>| text.map_or_else(Zval::null, |text| text.0);
    let report = ZendCallable::try_from_name("QueueAutoscale\\Glue\\Explanation::of")?
        .try_call(vec![&argument(connection), &argument(queue)])?;
    Ok(report
        .array()
        .ok_or("the report is not an array")?
        .to_owned())
}

/// A PHP string, which need not be UTF-8.
struct Text(Zval);

impl ext_php_rs::convert::FromZval<'_> for Text {
    const TYPE: ext_php_rs::flags::DataType = ext_php_rs::flags::DataType::String;

    fn from_zval(zval: &Zval) -> Option<Self> {
        zval.zend_str().map(|_| Self(zval.shallow_clone()))
    }
}
