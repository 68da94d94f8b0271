//! The state behind `ResourceEstimateResolver`.

use std::sync::Arc;

use capacity::host::process::workload;
use capacity::manager::{Context, Manager};
use capacity::sizing::estimate::Estimate;
use capacity::sizing::resolver;
use ext_php_rs::flags::ClassFlags;
use ext_php_rs::prelude::*;
use ext_php_rs::types::ZendHashTable;
use parking_lot::Mutex;

use super::process;
use super::settings::Settings;
use super::values::{self, Array, Bytes};

#[php_class]
#[php(name = "QueueAutoscale\\Native\\Resolver", flags = ClassFlags::Final)]
pub struct Resolver(Arc<Mutex<resolver::Resolver>>);

#[php_impl]
impl Resolver {
    pub fn __construct(exported: Option<&str>) -> Self {
        Self::of(
            exported
                .and_then(|json| serde_json::from_str(json).ok())
                .unwrap_or_default(),
        )
    }

    pub fn export(&self) -> Option<String> {
        serde_json::to_string(&*self.0.lock()).ok()
    }

    pub fn measure_cpu(&self, connection: Bytes, queue: Bytes, cores: f64, samples: i64) {
        self.0
            .lock()
            .measure_cpu(&workload(&connection, &queue), cores, samples);
    }

    pub fn measure_memory(&self, connection: Bytes, queue: Bytes, mb: f64, samples: i64) {
        self.0
            .lock()
            .measure_memory(&workload(&connection, &queue), mb, samples);
    }

    pub fn observe_peaks(&self, peaks: &ZendHashTable) {
        let peaks: Vec<_> = values::by_name(peaks)
            .filter_map(|(workload, peaks)| Some((workload, values::numbers(peaks.array()?))))
            .collect();
        self.0.lock().observe_peaks(peaks);
    }

    pub fn resolve(&self, settings: Settings, connection: Bytes, queue: Bytes) -> PhpResult<Array> {
        self.estimate(&settings, |manager, context| {
            manager.resolve(context, &connection, &queue)
        })
    }

    pub fn host_estimate(&self, settings: Settings) -> PhpResult<Array> {
        self.estimate(&settings, |manager, context| manager.host_estimate(context))
    }
}

impl Resolver {
    fn of(resolver: resolver::Resolver) -> Self {
        Self(Arc::new(Mutex::new(resolver)))
    }

    fn estimate(
        &self,
        settings: &Settings,
        work: impl FnOnce(&mut Manager, &Context) -> Estimate,
    ) -> PhpResult<Array> {
        let estimate = process::with(|process| {
            process.resolver = Arc::downgrade(&self.0);
            process.with_context(settings, work)
        });
        Ok(values::estimate_list(estimate)?)
    }
}

impl Clone for Resolver {
    fn clone(&self) -> Self {
        Self::of(self.0.lock().clone())
    }
}
