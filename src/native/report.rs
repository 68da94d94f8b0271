//! One report, in each of the forms that it is shown in.

use capacity::host::process::name;
use capacity::manager::explain::Question;
use capacity::manager::forget::forget;
use capacity::record;
use capacity::report::findings::printable;
use capacity::report::{explain, page, prometheus};
use ext_php_rs::flags::ClassFlags;
use ext_php_rs::prelude::*;
use ext_php_rs::types::ZendHashTable;
use serde::Serialize;

use super::process;
use super::settings::Settings;
use super::values::{self, Bytes};
use crate::ini;

#[php_class]
#[php(name = "QueueAutoscale\\Native\\Report", flags = ClassFlags::Final)]
pub struct Report(explain::Report);

#[php_impl]
impl Report {
    pub fn __construct(
        settings: Settings,
        manages: bool,
        minimums: &ZendHashTable,
        workload: Option<Bytes>,
        base: Option<Bytes>,
    ) -> Self {
        let question = Question {
            workload: workload.map(|workload| name(&workload).into_owned()),
            minimums: values::minimums(minimums),
        };
        Self(process::with_manager(&settings, |manager, context| {
            manager.serve(
                base.map(|base| values::path(*base)),
                ini::record_dir(),
                manages,
            );
            manager.explain(context, &question)
        }))
    }

    pub fn json(&self) -> PhpResult<String> {
        json(&self.0)
    }

    pub fn prometheus(&self) -> String {
        prometheus::text(&self.0)
    }

    /// These two give lines and tables, as JSON.
    pub fn capacity_page(&self) -> PhpResult<String> {
        json(&page::capacity(&self.0))
    }

    pub fn debug_page(&self) -> PhpResult<String> {
        json(&page::debug(&self.0))
    }

    pub fn needs_action(&self) -> bool {
        self.0.needs_action()
    }

    /// Returns the class's whole name, or throws with the reason.
    pub fn forget(base: Bytes, class: Bytes) -> PhpResult<String> {
        let app = record::app::key(values::path(&base));
        match forget(&ini::record_dir(), app, &name(&class)) {
            Ok(class) => Ok(printable(&class)),
            Err(refusal) => Err(printable(&refusal.to_string()).into()),
        }
    }
}

fn json(value: &impl Serialize) -> PhpResult<String> {
    Ok(serde_json::to_string_pretty(value).map_err(|error| error.to_string())?)
}
