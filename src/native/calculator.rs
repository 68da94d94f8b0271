//! The state behind `CapacityCalculator`.

use capacity::host::process::name;
use capacity::manager::calculator;
use capacity::manager::cycle::Request;
use capacity::record::now;
use ext_php_rs::flags::ClassFlags;
use ext_php_rs::prelude::*;
use ext_php_rs::types::ZendHashTable;

use super::settings::Settings;
use super::values::{self, Array, Bytes};
use super::{details, overrides, process};
use crate::ini;

#[php_class]
#[php(name = "QueueAutoscale\\Native\\Calculator", flags = ClassFlags::Final)]
#[derive(Clone)]
pub struct Calculator(calculator::Calculator);

#[php_impl]
impl Calculator {
    pub fn __construct() -> Self {
        Self(calculator::Calculator::default())
    }

    pub fn is_stale(&self) -> bool {
        self.0.is_stale(now())
    }

    pub fn invalidate(&mut self) {
        self.0.invalidate();
        process::with(|process| process.manager.invalidate());
    }

    /// Reads the host, with `metrics` in place of some of it. Says whether that gave a reading.
    pub fn read(&mut self, manages: bool, metrics: &ZendHashTable, base: Option<Bytes>) -> bool {
        let overrides = overrides::read(metrics);
        process::with(|process| {
            let base_path = base.map(|base| values::path(*base));
            process.manager.serve(base_path, ini::record_dir(), manages);
            process.manager.read(now(), &mut self.0, manages, overrides)
        })
    }

    pub fn oom_kills(&self) -> Option<i64> {
        self.0.oom_kills()
    }

    /// Samples the workers. `pids` and `resident` are the columns of the caller's settling list.
    pub fn begin_cycle(
        &mut self,
        settings: Settings,
        workers: i64,
        pids: &ZendHashTable,
        resident: &ZendHashTable,
    ) {
        let held = (values::items(pids).zip(values::items(resident)))
            .filter_map(|(pid, mb)| values::pid(pid).zip(values::number(mb)))
            .filter(|(_, mb)| mb.is_finite())
            .collect();
        process::with_manager(&settings, |manager, context| {
            manager.begin_cycle(context, &mut self.0, workers, held);
        });
    }

    pub fn review_is_due(&self) -> bool {
        process::with(|process| process.manager.review_is_due(&self.0, now()))
    }

    pub fn review(&self, settings: Settings, minimums: &ZendHashTable) {
        let minimums = values::minimums(minimums);
        process::with_manager(&settings, |manager, context| {
            manager.review(context, &self.0, &minimums);
        });
    }

    /// The three counts, the limiting factor and the details. `stubs/native.php` has `request`'s keys.
    pub fn calculate(
        &mut self,
        settings: Settings,
        current: i64,
        estimate: &ZendHashTable,
        request: &ZendHashTable,
    ) -> PhpResult<Array> {
        let text = |key| Some(name(request.get(key)?.zend_str()?.as_bytes()));
        let whole = |key| request.get(key)?.long();
        let workload = text("workload");
        let settling: Option<Vec<_>> = (request.get("settling").and_then(|pids| pids.array()))
            .map(|pids| values::items(pids).map(values::pid).collect());
        let request = Request {
            current,
            host_workers: whole("host_workers"),
            estimate: values::estimate(estimate).ok_or("not an estimate")?,
            workload: workload.as_deref(),
            settling: settling.as_deref(),
            hold: whole("hold"),
        };
        let until = request.hold.and_then(|_| text("hold_until"));
        let answer = process::with_manager(&settings, |manager, context| {
            manager.calculate(context, &mut self.0, &request)
        });
        match answer {
            Some(answer) => Ok(details::result(&answer, (request.hold, until.as_deref()))?),
            None => self.fallback(current),
        }
    }

    /// The result for a host that cannot be read.
    pub fn fallback(&self, current: i64) -> PhpResult<Array> {
        Ok(details::fallback(self.0.blind_ceiling(current))?)
    }
}
